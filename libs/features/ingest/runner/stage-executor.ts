import { Injectable } from '@nestjs/common';
import { Assets, type Asset, type StageState } from '#assets';
import { Ledger } from '#billing';
import type { JobContext } from '#jobs';
import { Database, Missing, NoScratchRoom, NotFound, Unavailable } from '#platform';
import type { AssetInputs } from '../inputs/asset-inputs.js';
import type { Stage, StageResult } from '../pipeline/stage.js';
import type { Step } from '../pipeline/step.js';
import type { StageName } from '../pipeline/steps.js';
import type { StageOutcome } from './stage-outcome.js';
import { usageOf } from './stage-usage.js';

interface StageRun {
  step: Step;
  state: StageState;
  asset: Asset;
  inputs: AssetInputs;
}

/** Runs one stage: within the tenant's limits, and only for as long as its asset is wanted. */
@Injectable()
export class StageExecutor {
  private readonly stages = new Map<string, Stage>();

  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly ledger: Ledger,
  ) {}

  register(name: StageName, stage: Stage): void {
    this.stages.set(name, stage);
  }

  async execute(job: JobContext, run: StageRun): Promise<StageOutcome> {
    const { step, state, asset } = run;
    const unwanted = new AbortController();
    const check = async (): Promise<void> => {
      const presence = await this.assets.presenceOf(asset.tenantId, asset.id);
      // What is already stored is still analysed in the trash, so that it comes back whole.
      if (presence === 'deleted' || (presence === 'trashed' && step.stage === 'fetch')) unwanted.abort();
    };
    // If PostgreSQL is away, the next look will do.
    const watch = setInterval(() => void check().catch(() => undefined), 1000);
    try {
      if (step.stage === 'fetch' && asset.trashedAt) unwanted.abort();
      const signal = AbortSignal.any([job.signal, unwanted.signal]);
      return { step, state, result: await job.measure(`stage.${step.stage}`, () => this.run(run, signal)) };
    } catch (error) {
      if (error instanceof NotFound) await check();
      if (unwanted.signal.aborted)
        return {
          step,
          state,
          trashed: true,
          result: { failed: 'The asset was moved to the trash. Restoring it starts this again' },
        };
      if (error instanceof Unavailable && step.queue !== job.queue) return { step, state, deferred: true, result: {} };
      // A stage that is cut short says so in its own way, and none of them is the file's fault.
      throw job.signal.aborted ? new Unavailable('its worker is stopping', { retryAfterSeconds: 0 }) : error;
    } finally {
      clearInterval(watch);
    }
  }

  private async run({ step, state, asset, inputs }: StageRun, signal: AbortSignal): Promise<StageResult> {
    signal.throwIfAborted();
    const stage = this.stages.get(step.stage);
    // An inline stage then goes to its own queue.
    if (!stage) throw new Unavailable(`this worker has not loaded the ${step.stage} stage`);
    const payer = state.payer === null ? undefined : { tenant: asset.tenantId, userId: state.payer };
    // An analysis was held when it was asked for. What is charged by the minute could not be known until now.
    const usage = step.price !== 'ai_analysis' && usageOf(step, state, asset);
    if (payer && usage) await this.database.transaction((tx) => this.ledger.hold(tx, payer, asset.id, usage));

    return stage.run({ asset, inputs, payer, signal, isRerun: state.run > 1 }).catch((error: unknown): StageResult => {
      const isLacking = error instanceof Missing || (error instanceof NoScratchRoom && error.isTooSmall);
      if (!isLacking) throw error;
      // What the deployment lacks is no fault of the file. A gate cannot be left out, so it waits.
      if (step.gate) throw new Unavailable(error.message, { retryAfterSeconds: 15 });
      return { skipped: error.message, missing: true };
    });
  }
}
