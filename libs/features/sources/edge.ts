import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { SourceDelivery } from '#delivery';
import { RenderModule } from '#delivery/edge';
import { Discovery } from './serve/discovery.js';
import { Revalidation } from './serve/revalidation.js';
import { ServedSources } from './serve/served-sources.js';
import { pathOfUrl } from './source.js';
import { SourcesModule } from './sources.module.js';

@Module({
  imports: [AssetsModule, RenderModule, SourcesModule],
  providers: [
    Discovery,
    Revalidation,
    ServedSources,
    {
      provide: SourceDelivery,
      inject: [Discovery, Revalidation, ServedSources],
      useFactory: (discovery: Discovery, revalidation: Revalidation, served: ServedSources): SourceDelivery => ({
        discover: (request) => discovery.discover(request),
        pathOf: async (tenant, url) => pathOfUrl(await served.of(tenant), url),
        revalidate: (asset) => revalidation.revalidate(asset),
        awaitCheck: (asset) => revalidation.awaitCheck(asset),
      }),
    },
  ],
  exports: [SourceDelivery],
})
export class SourcesEdgeModule {}
