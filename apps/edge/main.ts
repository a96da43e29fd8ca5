import { Module } from '@nestjs/common';
import { decorateWithCost } from '#billing';
import { CachedAccessLookup, EdgeModule, HotUrlCache } from '#delivery/edge';
import { ConsumersModule, JobsModule } from '#jobs';
import { createHttpApp, interceptRequests, PlatformModule, runProgram, serveHttp, settingsSchema } from '#platform';
import { AccessModule } from '#tenants';
import { VideoEdgeModule } from '#video/edge';

@Module({ imports: [JobsModule, AccessModule, EdgeModule.with(VideoEdgeModule)] })
class Edge {}

await runProgram(settingsSchema, async (settings) => {
  const imports = [PlatformModule.with(settings), ConsumersModule.of(['render'], settings)];
  const app = await createHttpApp({ module: Edge, imports }, settings);
  const lookup = app.get(CachedAccessLookup);
  const hotUrls = app.get(HotUrlCache);
  interceptRequests(app, async (request, response) => {
    await lookup.catchUp();
    return hotUrls.serve(request, response);
  });
  const server = app.getHttpAdapter().getInstance();
  decorateWithCost(server, settings);
  return serveHttp(app);
});
