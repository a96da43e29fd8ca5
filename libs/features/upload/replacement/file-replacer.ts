import { Injectable } from '@nestjs/common';
import { assertReleased, Assets, noFindings, type Asset } from '#assets';
import { advance, changesOf, pipeline, stateAfter, type Position, type StageOutcome } from '#ingest';
import { PipelineRunner } from '#ingest/worker';
import { JobRegistry, Outbox, type JobContext, type JobHandler, type Rank } from '#jobs';
import { Unprocessable, type TenantId, type Transaction } from '#platform';
import { FileFetcher } from '../file-fetcher.js';
import { checks } from '../inheritance.js';
import { FileSwap } from './file-swap.js';
import { ReplacementRepository, type Replacement } from './replacement.repository.js';

type Job = JobContext<'asset.replace'>;

/** Told, in the transaction that ends a replacement, of its id and of why it failed if it did. */
type EndListener = (tx: Transaction, tenant: TenantId, replacementId: string, error?: string) => Promise<void>;

const gates = pipeline.filter(({ gate }) => gate);

/** The asset as it would be with the new file, and that file's gates. */
function positionOf(old: Asset, { changes, config: forced, stages }: Replacement): Position {
  const config = { ...old.config, allowedTypes: undefined, ...forced };
  const asset = { ...old, ...noFindings, source: null, ...changes, config } as Asset;
  const unrun = { status: 'pending', run: old.run + 1, payer: null } as const;
  const states = { ...Object.fromEntries(gates.map(({ stage }) => [stage, unrun])), ...stages };
  return { asset, states: advance(gates, asset, states).stages };
}

/** An upload that brings the asset's own bytes again, as a deployment script does, makes no new version. */
function isRepeat(old: Asset, { changes, config, terms: { upload } }: Replacement): boolean {
  const asksMore = upload?.sidecar !== undefined || checks.some(({ flag }) => config[flag] && !old.config[flag]);
  return upload !== undefined && changes.fileHash === old.fileHash && old.deliverable && !old.sourceId && !asksMore;
}

/**
 * Has the gates run on a new file while the asset still has its old one, and then swaps them in one transaction. What
 * the gates find is kept with the replacement, so a file that fails leaves no mark on the asset.
 */
@Injectable()
export class FileReplacer {
  private readonly listeners: EndListener[] = [];

  constructor(
    private readonly assets: Assets,
    private readonly replacements: ReplacementRepository,
    private readonly fetcher: FileFetcher,
    private readonly swaps: FileSwap,
    private readonly outbox: Outbox,
    runner: PipelineRunner,
    handlers: JobRegistry,
  ) {
    const giveUp: JobHandler<'asset.replace'>['giveUp'] = async (tx, { tenant, payload }, error, status) => {
      const failure = { error, status: status === 400 ? 422 : status };
      await replacements.update(tx, tenant, payload.replacementId, { status: 'failed', failure });
      await this.tell(tx, tenant, payload.replacementId, error);
    };
    handlers.onJob('replacement.fetch', { run: (job) => this.fetch(job), giveUp });
    handlers.onJob('asset.replace', {
      run: (job) =>
        runner.run(job, {
          steps: gates,
          read: () => this.read(job),
          record: (tx, outcomes, rank) => this.record(tx, job, outcomes, rank),
        }),
      giveUp,
    });
    handlers.onSchedule('replacements.prune', 3600, () => replacements.prune());
  }

  onEnd(listener: EndListener): void {
    this.listeners.push(listener);
  }

  private async fetch({ tenant, payload, signal, checkpoint }: JobContext<'replacement.fetch'>): Promise<void> {
    const id = payload.replacementId;
    const { source, ...changes } = (await this.replacements.waiting(tenant, id))?.changes ?? {};
    if (!source || 'isLinked' in source) return;
    const asset = { ...(await this.assets.get(tenant, payload.assetId)), ...changes };
    const { file, described } = await this.fetcher.receive(asset, source, signal);
    const { fileId, fileHash, size } = file;
    await checkpoint(async (tx, rank) => {
      await this.replacements.update(tx, tenant, id, { changes: { ...changes, ...described, fileId, fileHash, size } });
      await this.outbox.add(tx, tenant, { name: 'asset.replace', payload, rank });
      return true;
    });
  }

  /** Nothing for a repeat, which needs no gate. */
  private async read({ tenant, payload }: Job): Promise<Position | undefined> {
    const replacement = await this.replacements.waiting(tenant, payload.replacementId);
    if (!replacement) return undefined;
    const old = assertReleased(await this.assets.find(tenant, payload.assetId));
    return isRepeat(old, replacement) ? undefined : positionOf(old, replacement);
  }

  private async record(tx: Transaction, job: Job, outcomes: StageOutcome[], rank: Rank): Promise<Position | undefined> {
    const { tenant, payload } = job;
    const replacement = await this.replacements.waiting(tenant, payload.replacementId, tx);
    if (!replacement) return undefined;
    const { id, changes, stages } = replacement;
    const old = assertReleased(await this.assets.find(tenant, payload.assetId, tx));
    if (isRepeat(old, replacement)) {
      await this.swaps.annotate(tx, tenant, replacement);
      await this.replacements.update(tx, tenant, id, { status: 'done' });
      return undefined;
    }
    for (const outcome of outcomes) {
      const { step, result } = outcome;
      if (result.failed ?? result.changes?.status)
        throw new Unprocessable(result.failed ?? 'Moderation would hold it for review');
      Object.assign(changes, changesOf(positionOf(old, replacement).asset, result));
      stages[step.stage] = stateAfter(outcome);
    }

    const position = positionOf(old, replacement);
    const next = gates.find(({ stage }) => position.states[stage]?.queue);
    await this.replacements.update(tx, tenant, id, { changes, stages, status: next ? 'waiting' : 'done' });
    if (!next) {
      await this.swaps.swap(tx, replacement, position);
      await this.tell(tx, tenant, id);
    } else if (next.queue !== job.queue) {
      await this.outbox.add(tx, tenant, { queue: next.queue, name: 'asset.replace', payload, rank });
    }
    return position;
  }

  private async tell(...news: Parameters<EndListener>): Promise<void> {
    for (const listener of this.listeners) await listener(...news);
  }
}
