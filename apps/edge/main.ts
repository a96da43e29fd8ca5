import { Module } from '@nestjs/common';
import { decorateWithCost } from '#billing';
import { CachedAccessLookup, EdgeModule, HotUrlCache, PathDelivery } from '#delivery/edge';
import { DialectsEdgeModule } from '#dialects/edge';
import { ConsumersModule, JobsModule } from '#jobs';
import {
  collectGarbageRarely,
  createHttpApp,
  interceptRequests,
  PlatformModule,
  runProgram,
  serveHttp,
  settingsSchema,
} from '#platform';
import { SourcesEdgeModule } from '#sources/edge';
import { AccessModule } from '#tenants';
import { VideoEdgeModule } from '#video/edge';

const delivery = EdgeModule.with(VideoEdgeModule, SourcesEdgeModule);

@Module({ imports: [JobsModule, AccessModule, delivery, DialectsEdgeModule.over(delivery, SourcesEdgeModule)] })
class Edge {}

collectGarbageRarely();

await runProgram(settingsSchema, async (settings) => {
  const imports = [PlatformModule.with(settings), ConsumersModule.of(['render'], settings)];
  const app = await createHttpApp({ module: Edge, imports }, settings);
  const lookup = app.get(CachedAccessLookup);
  const hotUrls = app.get(HotUrlCache);
  const paths = app.get(PathDelivery);
  interceptRequests(app, async (request, response) => {
    await lookup.catchUp();
    await paths.rewrite(request);
    return hotUrls.serve(request, response);
  });
  const server = app.getHttpAdapter().getInstance();
  decorateWithCost(server, settings);
  return serveHttp(app);
});
