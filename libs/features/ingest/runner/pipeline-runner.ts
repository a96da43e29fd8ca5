import { Injectable } from '@nestjs/common';
import type { Asset, StageStates } from '#assets';
import type { JobContext, Rank } from '#jobs';
import { urgency, type Transaction } from '#platform';
import { AssetInputsFactory } from '../inputs/asset-inputs.js';
import { advance, nextStep } from '../pipeline/advance.js';
import type { Step } from '../pipeline/step.js';
import { StageExecutor } from './stage-executor.js';
import { stateAfter, withResult, type StageOutcome } from './stage-outcome.js';

/** A file, and the states of its stages. */
export interface Position {
  asset: Asset;
  states: StageStates;
}

/** What the stages run on, and where their results go: an asset, or a file that is to replace an asset's. */
export interface StageTarget {
  steps: readonly Step[];
  /** Nothing if it has gone. */
  read(): Promise<Position | undefined>;
  /** Saves the outcomes and all that follows from them. Gives nothing if no more is to be run. */
  record(tx: Transaction, outcomes: StageOutcome[], rank: Rank): Promise<Position | undefined>;
}

/** Results wait to be saved for no longer than this, and only across quick stages of a file no larger than this. */
const maxUnsavedMs = 150;
const maxQuickBytes = 64 * 1024 ** 2;

/**
 * Runs a job, which is one queue's turn at one asset: every stage that is ready there, and every one that those make
 * ready, on a file that is fetched and decoded once. The job ends in the transaction that finds no stage left for it.
 */
@Injectable()
export class PipelineRunner {
  constructor(
    private readonly inputs: AssetInputsFactory,
    private readonly executor: StageExecutor,
  ) {}

  async run(job: JobContext, target: StageTarget): Promise<void> {
    const { queue } = job;
    const { steps } = target;
    await using inputs = this.inputs.create();
    let position = await target.read();
    let unsaved: StageOutcome[] = [];
    let savedAt = Date.now();

    /** Gives whether the job has ended. */
    const save = async (): Promise<boolean> => {
      let saved: Position | undefined;
      const hasEnded = await job.checkpoint(async (tx, rank) => {
        saved = await target.record(tx, unsaved, rank);
        return !saved || !nextStep(steps, saved.states, queue);
      });
      if (saved?.asset.fileId !== position?.asset.fileId) await inputs.clear();
      position = saved;
      unsaved = [];
      savedAt = Date.now();
      return hasEnded;
    };

    for (;;) {
      const { asset, states = {} } = position ?? {};
      const step = nextStep(steps, states, queue);
      const state = step && states[step.stage];
      // In a retry every stage is saved before the next, so the one that kills its worker is the one that is blamed.
      const isDue = job.isRetry || Date.now() - savedAt > maxUnsavedMs;
      if (!asset || !step || !state || (unsaved.length > 0 && (isDue || !mayFollow(unsaved, step, asset)))) {
        if (await save()) return;
        continue;
      }
      await urgency.yield(urgency.isUrgent);
      let outcome: StageOutcome;
      try {
        outcome = await this.executor.execute(job, { step, state, asset, inputs });
      } catch (error) {
        if (unsaved.length > 0 && (await save())) return;
        position = await target.read();
        if (!position || position.asset.fileId === asset.fileId) throw error;
        // The file has been replaced meanwhile, and the new one is not to blame.
        await inputs.clear();
        continue;
      }
      unsaved.push(outcome);
      const changed = withResult(asset, outcome.result);
      const { stages } = advance(steps, changed, { ...states, [step.stage]: stateAfter(outcome) }, queue);
      position = { asset: changed, states: stages };
    }
  }
}

/** Whether a stage can run while these results are only in memory. */
function mayFollow(unsaved: StageOutcome[], { quick, needs, reads = [] }: Step, { size, media }: Asset): boolean {
  const needsWritten = unsaved.some(({ step, result }) => result.save && [needs, ...reads].includes(step.stage));
  return quick === true && !media && size <= maxQuickBytes && !needsWritten;
}
