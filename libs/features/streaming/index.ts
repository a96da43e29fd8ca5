import { Module } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { DerivedModule } from '#derived';
import { JobsModule } from '#jobs';
import { StreamingController } from './streaming.controller.js';
import { Streams } from './streams.js';

@Module({
  imports: [AssetsModule, DerivedModule, JobsModule],
  controllers: [StreamingController],
  providers: [Streams],
})
export class StreamingModule {}
