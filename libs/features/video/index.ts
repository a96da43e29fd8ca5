import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { TenantsModule } from '#tenants';
import { PlaylistsController } from './streams/playlists.controller.js';
import { StreamingController } from './streams/streaming.controller.js';
import { Streams } from './streams/streams.js';

@Module({
  imports: [AssetsModule, DerivedModule, TenantsModule],
  controllers: [PlaylistsController, StreamingController],
  providers: [Streams],
})
export class VideoModule {}
