import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { AssetsModule } from '#assets';
import { BillingModule } from '#billing';
import { DerivedModule } from '#derived';
import { FacesModule } from '#faces';
import { FacesWorkerModule } from '#faces/worker';
import { JobsModule, type QueueName } from '#jobs';
import { ModelServingModule } from '#model-serving';
import { pipeline, PipelineModule, type Stage, type StageName } from '#pipeline';
import { CutoutsModule, PdfsModule } from '#previews';
import { PreviewsModule } from '#previews/worker';
import { StreamingWorkerModule } from '#streaming/worker';
import { UploadWorkerModule } from '#upload/worker';
import { VectorsModule } from '#vectors';
import { IndexingModule } from '#vectors/worker';
import { FileReplacer } from './file-replacer.js';
import { MigratedVectors } from './migrated-vectors.js';
import { PipelineMaintenance } from './pipeline-maintenance.js';
import { PipelineRunner } from './pipeline-runner.js';
import { StageExecutor } from './stage-executor.js';
import { StageRecorder } from './stage-recorder.js';

/** Imported on demand, so that a worker loads only the engines of the queues that it serves. */
const implementations: Record<StageName, () => Promise<Type<Stage>>> = {
  fetch: async () => (await import('./stages/fetch.js')).Fetch,
  scan: async () => (await import('./stages/scan.js')).Scan,
  probe: async () => (await import('./stages/probe.js')).Probe,
  proxies: async () => (await import('./stages/proxies.js')).Proxies,
  moderate: async () => (await import('./stages/moderate.js')).Moderate,
  text: async () => (await import('./stages/text.js')).ReadText,
  poster: async () => (await import('./stages/poster.js')).Poster,
  embed: async () => (await import('./stages/embed.js')).Embed,
  index: async () => (await import('./stages/index-vectors.js')).IndexVectors,
  exif: async () => (await import('./stages/exif.js')).ReadExif,
  locate: async () => (await import('./stages/locate.js')).Locate,
  quality: async () => (await import('./stages/quality.js')).MeasureQuality,
  prewarm: async () => (await import('./stages/prewarm.js')).Prewarm,
  labels: async () => (await import('./stages/labels.js')).Labels,
  faces: async () => (await import('./stages/faces.js')).DetectFaces,
  people: async () => (await import('./stages/people.js')).GroupPeople,
  expressions: async () => (await import('./stages/expressions.js')).Expressions,
  ocr: async () => (await import('./stages/ocr.js')).Ocr,
  transcribe: async () => (await import('./stages/transcribe.js')).Transcribe,
  passages: async () => (await import('./stages/passages.js')).Passages,
  index_passages: async () => (await import('./stages/index-vectors.js')).IndexVectors,
  summarize: async () => (await import('./stages/summarize.js')).Summarize,
  cutout: async () => (await import('./stages/cutout.js')).Cutout,
  stream: async () => (await import('./stages/stream.js')).Stream,
};

@Module({
  imports: [
    AssetsModule,
    BillingModule,
    FacesModule,
    FacesWorkerModule,
    IndexingModule,
    JobsModule,
    ModelServingModule,
    CutoutsModule,
    DerivedModule,
    PdfsModule,
    PipelineModule,
    PreviewsModule,
    StreamingWorkerModule,
    UploadWorkerModule,
    VectorsModule,
  ],
  providers: [FileReplacer, MigratedVectors, PipelineMaintenance, PipelineRunner, StageExecutor, StageRecorder],
})
export class IngestModule {
  static async serving(queues: QueueName[]): Promise<DynamicModule> {
    const served = pipeline.filter(({ queue, inline }) => inline ?? queues.includes(queue));
    const stages = await Promise.all(served.map(({ stage }) => implementations[stage]()));
    const register = (runner: PipelineRunner, executor: StageExecutor, ...instances: Stage[]): void => {
      for (const [index, instance] of instances.entries()) executor.register(served[index]?.stage ?? '', instance);
      for (const queue of queues) runner.serve(queue);
    };
    return {
      module: IngestModule,
      imports: queues.includes('render') ? [(await import('#delivery/edge')).EdgeModule] : [],
      providers: [
        ...stages,
        { provide: 'stages', inject: [PipelineRunner, StageExecutor, ...stages], useFactory: register },
      ],
    };
  }
}
