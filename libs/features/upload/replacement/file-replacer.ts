import { Injectable } from '@nestjs/common';
import { assertReleased, AssetHistory, Assets, correctedFields, Erasure, noFindings, type Asset } from '#assets';
import { FaceRepository } from '#faces';
import {
  advance,
  changesOf,
  pipeline,
  PipelineService,
  stageNames,
  stateAfter,
  type Position,
  type StageOutcome,
} from '#ingest';
import { PipelineRunner } from '#ingest/worker';
import { JobRegistry, Outbox, type JobContext, type Rank } from '#jobs';
import { Unprocessable, type Transaction } from '#platform';
import { DuplicateRepository } from '#search';
import { VectorRepository } from '#vectors';
import { Deduplication } from '../deduplication.js';
import { ReplacementRepository, type Replacement } from './replacement.repository.js';

type Job = JobContext<'asset.replace'>;

/** Renders of the old file that are under way still read it. */
const oldFileSeconds = 30;
const gates = pipeline.filter(({ gate }) => gate);

/** The asset as it would be with the new file, and that file's gates. */
function positionOf(old: Asset, { changes, config: forced, stages }: Replacement): Position {
  const config = { ...old.config, allowedTypes: undefined, ...forced };
  const asset = { ...old, ...noFindings, source: null, ...changes, config } as Asset;
  const unrun = { status: 'pending', run: old.run + 1, payer: null } as const;
  const states = { ...Object.fromEntries(gates.map(({ stage }) => [stage, unrun])), ...stages };
  return { asset, states: advance(gates, asset, states).stages };
}

/**
 * Has the gates run on a new file while the asset still has its old one, and then swaps them in one transaction. What
 * the gates find is kept with the replacement, so a file that fails leaves no mark on the asset.
 */
@Injectable()
export class FileReplacer {
  constructor(
    private readonly assets: Assets,
    private readonly vectors: VectorRepository,
    private readonly faces: FaceRepository,
    private readonly duplicates: DuplicateRepository,
    private readonly replacements: ReplacementRepository,
    private readonly service: PipelineService,
    private readonly deduplication: Deduplication,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
    private readonly outbox: Outbox,
    runner: PipelineRunner,
    handlers: JobRegistry,
  ) {
    handlers.onJob('asset.replace', {
      run: (job) =>
        runner.run(job, {
          steps: gates,
          read: () => this.read(job),
          record: (tx, outcomes, rank) => this.record(tx, job, outcomes, rank),
        }),
      giveUp: (tx, { tenant, payload }, error, status) => {
        const failure = { error, status: status === 400 ? 422 : status };
        return replacements.update(tx, tenant, payload.replacementId, { status: 'failed', failure });
      },
    });
    handlers.onSchedule('replacements.prune', 3600, () => replacements.prune());
  }

  private async read({ tenant, payload }: Job): Promise<Position | undefined> {
    const replacement = await this.replacements.waiting(tenant, payload.replacementId);
    return replacement && positionOf(assertReleased(await this.assets.find(tenant, payload.assetId)), replacement);
  }

  private async record(tx: Transaction, job: Job, outcomes: StageOutcome[], rank: Rank): Promise<Position | undefined> {
    const { tenant, payload } = job;
    const replacement = await this.replacements.waiting(tenant, payload.replacementId, tx);
    if (!replacement) return undefined;
    const old = assertReleased(await this.assets.find(tenant, payload.assetId, tx));
    for (const outcome of outcomes) {
      const { step, result } = outcome;
      if (result.failed ?? result.changes?.status)
        throw new Unprocessable(result.failed ?? 'Moderation would hold it for review');
      Object.assign(replacement.changes, changesOf(positionOf(old, replacement).asset, result));
      replacement.stages[step.stage] = stateAfter(outcome);
    }

    const position = positionOf(old, replacement);
    const next = gates.find(({ stage }) => position.states[stage]?.queue);
    const { id, changes, stages } = replacement;
    await this.replacements.update(tx, tenant, id, { changes, stages, status: next ? 'waiting' : 'done' });
    if (!next) {
      await this.deduplication.assertNotBlocked(tx, tenant, changes.fileHash, old.userId);
      await this.swap(tx, replacement, position);
    } else if (next.queue !== job.queue) {
      await this.outbox.add(tx, tenant, { queue: next.queue, name: 'asset.replace', payload, rank });
    }
    return position;
  }

  private async swap(
    tx: Transaction,
    replacement: Replacement,
    { asset: checked, states: passed }: Position,
  ): Promise<void> {
    const { assetId, userId, keyId, changes: candidate } = replacement;
    const { tenantId: tenant, config } = checked;
    const by = { userId, keyId };
    const asset = assertReleased(await this.assets.lock(tx, tenant, assetId));
    await this.deduplication.keep(tx, candidate, { tenant, userId });
    await this.assets.forgetFile(tx, assetId);
    await this.vectors.clear(tx, tenant, assetId);
    await this.faces.clear(tx, tenant, assetId);
    await this.duplicates.clear(tx, tenant, assetId);
    const { hls_status, ...metadata } = asset.metadata;
    const place = asset.corrections?.location && { locationString: asset.locationString };
    const changes = {
      ...noFindings,
      ...correctedFields(asset),
      ...place,
      ...candidate,
      config,
      metadata,
      source: null,
      duplicate: false,
    };
    const rest = stageNames.filter((name) => !(name in passed));
    const withoutText = { ...asset, pages: null, transcript: null };
    await this.service.request(tx, withoutText, { stages: rest, ended: passed, by, changes });

    await this.erasure.releaseFiles(tx, tenant, [asset.fileId], oldFileSeconds);
    await this.erasure.purgeCopies(tx, tenant, [assetId]);
    await this.outbox.add(tx, tenant, { name: 'vectors.refresh', payload: { assetId } });
    await this.history.record(tx, { tenant, ...by }, 'replaced', [asset]);
  }
}
