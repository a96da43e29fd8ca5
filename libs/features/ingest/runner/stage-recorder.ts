import { Injectable } from '@nestjs/common';
import {
  Assets,
  Erasure,
  isPending,
  StageRepository,
  withoutJobOf,
  type Asset,
  type AssetChanges,
  type StageStates,
} from '#assets';
import { Ledger } from '#billing';
import { holdOfStage } from '#derived';
import { JobRegistry, queueNames, type JobContext, type Rank } from '#jobs';
import { Database, type TenantId, type Transaction } from '#platform';
import { nextStep } from '../pipeline/advance.js';
import { PipelineService } from '../pipeline/pipeline.service.js';
import { pipeline } from '../pipeline/steps.js';
import { PipelineRunner, type Position } from './pipeline-runner.js';
import { changesOf, stateAfter, type StageOutcome } from './stage-outcome.js';
import { usageOf } from './stage-usage.js';

type Job = Pick<JobContext<`ingest.${string}`>, 'tenant' | 'queue' | 'payload'> & { rank: Rank };

/** The jobs of an asset's ingest. It saves what their stages have done: the results, the charges and what follows, in one transaction. */
@Injectable()
export class StageRecorder {
  constructor(
    private readonly assets: Assets,
    private readonly stages: StageRepository,
    private readonly service: PipelineService,
    private readonly erasure: Erasure,
    private readonly ledger: Ledger,
    private readonly database: Database,
    runner: PipelineRunner,
    handlers: JobRegistry,
  ) {
    for (const queue of queueNames)
      handlers.onJob(`ingest.${queue}`, {
        run: (job) =>
          runner.run(job, {
            steps: pipeline,
            read: () => this.read(job.tenant, job.payload.assetId),
            record: (tx, outcomes, rank) => this.record(tx, { ...job, rank }, outcomes),
          }),
        giveUp: (tx, job, reason) => this.recordFailure(tx, job, reason),
      });
  }

  private async read(tenant: TenantId, assetId: string): Promise<Position | undefined> {
    // In this order, so that the asset has the results of every stage that is seen to be done.
    const states = await this.stages.of(this.database, assetId);
    const asset = await this.assets.findWhole(tenant, assetId);
    return asset && { asset, states };
  }

  /** Gives the asset and its stages as they then are, or nothing if it has been deleted. */
  private async record(tx: Transaction, job: Job, outcomes: StageOutcome[]): Promise<Position | undefined> {
    const asset = await this.lock(tx, job);
    if (!asset) return undefined;
    const read = await this.stages.of(tx, asset.id);
    const stages: StageStates = { ...read };
    const changes: AssetChanges = {};
    for (const outcome of outcomes) {
      const { step, state, result, trashed } = outcome;
      const now = stages[step.stage];
      // Another run has recorded it, or it has been asked for anew, or the asset is back. What came after it goes too.
      if (!now || !isPending(now) || now.run !== state.run || (trashed && !asset.trashedAt)) break;
      Object.assign(changes, changesOf({ ...asset, ...changes }, result));
      const { inherited, ...more } = (await result.save?.(tx, { ...asset, ...changes })) ?? {};
      Object.assign(changes, more);
      const charged = await this.charge(tx, asset, outcome);
      Object.assign(stages, inherited, { [step.stage]: { ...stateAfter(outcome), charged } });
    }
    return this.service.apply(tx, asset, { read, stages, changes, rank: job.rank, current: job.queue });
  }

  /** The job has failed for good, in the first stage that it had left. The others get a new job. */
  private async recordFailure(tx: Transaction, job: Job, reason: string): Promise<void> {
    const asset = await this.lock(tx, job);
    if (!asset) return;
    const states = await this.stages.of(tx, asset.id);
    const step = nextStep(pipeline, states, job.queue);
    const state = step && states[step.stage];
    if (!step || !state) return;
    const outcome = { step, state, result: { failed: reason } };
    await this.charge(tx, asset, outcome);
    await this.ledger.release(tx, holdOfStage(asset.id, job.queue));
    const read = withoutJobOf(states, job.queue);
    const stages = { ...read, [step.stage]: stateAfter(outcome) };
    await this.service.apply(tx, asset, { read, stages, rank: job.rank });
  }

  private async lock(tx: Transaction, { tenant, payload: { assetId, fileId } }: Job): Promise<Asset | undefined> {
    const asset = await this.assets.lock(tx, tenant, assetId);
    // It was deleted, and this job, or an earlier try of it, may have written something since.
    if (!asset) await this.erasure.sweep(tx, tenant, [{ id: assetId, fileId }]);
    return asset;
  }

  /** Only work that was done is charged, to whoever asked for it. Gives the amount. */
  private async charge(tx: Transaction, asset: Asset, outcome: StageOutcome): Promise<number> {
    const { step, state, result } = outcome;
    const usage = usageOf(step, state, asset);
    if (!usage || result.isFree || state.payer === null) return 0;
    const payer = { tenant: asset.tenantId, userId: state.payer };
    const amount = stateAfter(outcome).status === 'done' ? await this.ledger.settle(tx, payer, usage) : 0;
    // The hold of an analysis stays for its other stages, until one of them is charged.
    if (usage.type !== 'ai_analysis' || amount > 0) await this.ledger.release(tx, asset.id, usage.type);
    return amount;
  }
}
