import { Injectable } from '@nestjs/common';
import {
  Assets,
  blockedStatuses,
  Erasure,
  isAwaited,
  isPending,
  StageRepository,
  withoutJobOf,
  type Asset,
  type AssetChanges,
  type ServedAsset,
  type StageState,
  type StageStates,
} from '#assets';
import { Ledger } from '#billing';
import { Outbox, priorities, submitterOf, type QueueName, type Rank } from '#jobs';
import type { Transaction } from '#platform';
import { advance } from './advance.js';
import { AssetEventPublisher } from './asset-event-publisher.js';
import { pipeline, stageNames, type StageName } from './steps.js';

/** Who wants stages run. */
export interface Requester {
  userId: string;
  keyId?: string | null;
}

export interface StageRequest {
  stages: readonly StageName[];
  /** Those that have run for this request already. */
  ended?: StageStates;
  /** They pay for it. Without one it is background work, and free. */
  by?: Requester;
  /** Made in the same write, such as to `config`. */
  changes?: AssetChanges;
}

/** One move of an asset through the pipeline. */
export interface Transition {
  /** The stages as they were read, and as they are to be before anything further follows from them. */
  read: StageStates;
  stages: StageStates;
  changes?: AssetChanges;
  /** Of the jobs that it calls for. */
  rank?: Rank;
  delaySeconds?: number;
  /** The queue of the job that makes the move, if that job goes on. */
  current?: QueueName;
}

/**
 * Moves assets through the pipeline. Each method takes an asset that its transaction has locked, and commits the
 * stages' states together with the jobs, the status and the event that follow from them.
 */
@Injectable()
export class PipelineService {
  constructor(
    private readonly assets: Assets,
    private readonly stages: StageRepository,
    private readonly erasure: Erasure,
    private readonly publisher: AssetEventPublisher,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
  ) {}

  /** Begins the ingest of a new asset. `inherited` are the stages that a duplicate takes from its original. */
  async start(tx: Transaction, asset: Asset, inherited: StageStates = {}, delaySeconds?: number): Promise<void> {
    const stages = { ...pending(stageNames, { run: asset.run, payer: asset.userId }), ...inherited };
    await this.holdAnalysis(tx, asset, stages, asset.userId);
    const rank = asset.config.priority === 'bulk' ? undefined : await this.rankOf(tx, asset, asset);
    await this.apply(tx, asset, { read: {}, stages, rank, delaySeconds });
  }

  /** Someone waits for an asset whose jobs may be far back in an import. They get twins at the front, and whichever comes second finds nothing to do. */
  async hasten(tx: Transaction, { id, tenantId, fileId }: ServedAsset): Promise<void> {
    const rank = { priority: priorities.interactive };
    for (const queue of queuesOf(await this.stages.of(tx, id)))
      await this.outbox.add(tx, tenantId, { queue, name: `ingest.${queue}`, payload: { assetId: id, fileId }, rank });
  }

  /** Runs some stages again. Their results stay until the new ones replace them, and delivery goes on. */
  async request(tx: Transaction, asset: Asset, { stages: names, ended, by, changes }: StageRequest): Promise<Asset> {
    const read = await this.stages.of(tx, asset.id);
    const run = asset.run + 1;
    const reopened = pending(names, { run, payer: by?.userId ?? null, background: !by });
    if (by) await this.holdAnalysis(tx, { ...asset, ...changes }, reopened, by.userId);
    const rank = by ? await this.rankOf(tx, asset, by) : { priority: priorities.background };
    const status = by && !blockedStatuses.includes(asset.status) ? 'queued' : asset.status;
    const stages = { ...read, ...ended, ...reopened };
    const applied = await this.apply(tx, asset, { read, stages, changes: { ...changes, run, status }, rank });
    return applied.asset;
  }

  /** Gives a new job to each stage that is not done. They stay part of the requests that asked for them, so nothing is charged twice. */
  async resume(tx: Transaction, asset: Asset): Promise<void> {
    const read = await this.stages.of(tx, asset.id);
    const free = asset.duplicate && asset.run === 1;
    const stages = { ...read };
    for (const name of stageNames.filter((name) => read[name]?.status !== 'done')) {
      const { run, payer, background } = read[name] ?? { run: asset.run, payer: free ? null : asset.userId };
      stages[name] = { status: 'pending', run, payer, background };
    }
    const changes: AssetChanges = isAwaited(stages) ? { status: 'queued' } : {};
    await this.apply(tx, asset, { read: withoutJobOf(read), stages, changes });
  }

  /** Saves a transition and all that follows from it. Gives the asset, and its stages, as they then are. */
  async apply(
    tx: Transaction,
    asset: Asset,
    { read, stages: given, changes, rank, delaySeconds, current }: Transition,
  ): Promise<{ asset: Asset; states: StageStates }> {
    // Malware may have been found through another asset of the same file, while a stage of this one was running.
    const changed = { ...asset, ...changes, ...(asset.status === 'infected' && { status: asset.status }) };
    const { id, tenantId: tenant, fileId } = changed;
    const { stages, status, gatesPassed } = advance(pipeline, changed, given, current);
    await this.stages.save(tx, id, read, stages);

    // A held asset is analysed while it waits, and one that a reviewer has approved stays completed.
    const isUndeliverable = status === 'failed' && !asset.deliverable;
    const keeps =
      blockedStatuses.includes(changed.status) ||
      (changed.status === 'completed' && !isUndeliverable) ||
      (status === 'active' && !current && changed.status === 'queued');
    const progress = { status: keeps ? changed.status : status, deliverable: asset.deliverable || gatesPassed };
    const saved = await this.assets.save(tx, asset, { ...changes, ...progress }, stages);
    if (blockedStatuses.includes(changed.status) && changed.status !== asset.status)
      await this.erasure.purgeCopies(tx, tenant, [id]);

    // A queue that already had a stage to run has a job, which looks for more before it ends.
    const hasJob = queuesOf(read);
    for (const queue of queuesOf(stages).difference(hasJob)) {
      if (queue === current) continue;
      const steps = pipeline.filter((step) => step.queue === queue && stages[step.stage]?.status === 'pending');
      const units = Math.max(1, ...steps.map((step) => step.units?.(changed) ?? 1));
      const payload = { assetId: id, fileId };
      await this.outbox.add(tx, tenant, { queue, name: `ingest.${queue}`, payload, units, rank, delaySeconds });
    }

    const wasAwaited = changed.status === 'queued' || isAwaited(read) || isAwaited(given);
    if (wasAwaited && status !== 'active') {
      await this.ledger.release(tx, id, 'ai_analysis');
      await this.publisher.processed(tx, saved);
    }
    return { asset: saved, states: stages };
  }

  /** Throws if a limit leaves no room for the analysis that these stages would be charged. */
  private async holdAnalysis(tx: Transaction, asset: Asset, stages: StageStates, userId: string): Promise<void> {
    const isCharged = pipeline.some(({ stage, price, flag }) => {
      const state = stages[stage];
      return price === 'ai_analysis' && flag && asset.config[flag] && state && isPending(state) && state.payer !== null;
    });
    if (isCharged)
      await this.ledger.hold(tx, { tenant: asset.tenantId, userId }, asset.id, { type: 'ai_analysis', quantity: 1 });
  }

  private rankOf(tx: Transaction, { tenantId }: Asset, by: Requester): Promise<Rank> {
    return this.outbox.rankAsLatest(tx, tenantId, submitterOf(by));
  }
}

const pending = (names: readonly string[], request: Pick<StageState, 'run' | 'payer' | 'background'>): StageStates =>
  Object.fromEntries(names.map((name) => [name, { status: 'pending', ...request }]));

const queuesOf = (stages: StageStates): Set<QueueName> =>
  new Set(Object.values(stages).flatMap(({ queue }) => queue ?? []));
