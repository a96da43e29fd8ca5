import { Injectable } from '@nestjs/common';
import { Assets, type Asset } from '#assets';
import { JobRegistry, type JobContext, type QueueName } from '#jobs';
import { advance, nextStep, pipeline, StageRepository, type StageStates, type Step } from '#pipeline';
import { Database, urgency } from '#platform';
import { AssetInputsFactory } from '#previews/worker';
import { StageExecutor } from './stage-executor.js';
import { stateAfter, withResult, type StageOutcome } from './stage-outcome.js';
import { StageRecorder } from './stage-recorder.js';

type Job = JobContext<`ingest.${string}`>;

/** Results wait to be saved for no longer than this, and only across quick stages of a file no larger than this. */
const [maxUnsavedMs, maxQuickBytes] = [150, 64 * 1024 ** 2];

/**
 * Runs a job, which is one queue's turn at one asset: every stage that is ready there, and every one that those make
 * ready, on a file that is fetched and decoded once. The job ends in the transaction that finds no stage left for it.
 */
@Injectable()
export class PipelineRunner {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly stages: StageRepository,
    private readonly inputs: AssetInputsFactory,
    private readonly executor: StageExecutor,
    private readonly recorder: StageRecorder,
    private readonly registry: JobRegistry,
  ) {}

  serve(queue: QueueName): void {
    this.registry.onJob(`ingest.${queue}`, {
      run: (job) => this.run(job, queue),
      giveUp: (tx, job, reason) => this.recorder.recordFailure(tx, job, queue, reason),
    });
  }

  private async run(job: Job, queue: QueueName): Promise<void> {
    await using inputs = this.inputs.create();
    // In this order, so that the asset has the results of every stage that is seen to be done.
    let states = await this.stages.of(this.database, job.payload.assetId);
    let asset = await this.assets.findWhole(job.tenant, job.payload.assetId);
    let unsaved: StageOutcome[] = [];
    let savedAt = Date.now();

    /** Gives whether the job has ended. */
    const save = async (): Promise<boolean> => {
      let saved: { asset: Asset; states: StageStates } | undefined;
      const hasEnded = await job.checkpoint(async (tx, rank) => {
        saved = await this.recorder.record(tx, { ...job, rank }, queue, unsaved);
        return !saved || !nextStep(pipeline, saved.states, queue);
      });
      if (saved && saved.asset.fileId !== asset?.fileId) await inputs.clear();
      ({ asset, states } = saved ?? { asset, states });
      [unsaved, savedAt] = [[], Date.now()];
      return hasEnded;
    };

    for (;;) {
      const step = nextStep(pipeline, states, queue);
      const state = step && states[step.stage];
      // In a retry every stage is saved before the next, so the one that kills its worker is the one that is blamed.
      const isDue = (): boolean => job.isRetry || Date.now() - savedAt > maxUnsavedMs;
      if (!asset || !step || !state || (unsaved.length > 0 && (isDue() || !mayFollow(unsaved, step, asset)))) {
        if (await save()) return;
        continue;
      }

      await urgency.yield(urgency.isUrgent);
      let outcome: StageOutcome;
      try {
        outcome = await this.executor.execute(job, queue, { step, state, asset, inputs });
      } catch (error) {
        if (unsaved.length > 0 && (await save())) return;
        throw error;
      }
      unsaved.push(outcome);
      asset = withResult(asset, outcome.result);
      states = advance(pipeline, asset, { ...states, [step.stage]: stateAfter(outcome) }, queue).stages;
    }
  }
}

/** Whether a stage can run while these results are only in memory. */
function mayFollow(unsaved: StageOutcome[], { quick, needs, reads = [] }: Step, { size, media }: Asset): boolean {
  const needsWritten = unsaved.some(({ step, result }) => result.save && [needs, ...reads].includes(step.stage));
  return quick === true && !media && size <= maxQuickBytes && !needsWritten;
}
