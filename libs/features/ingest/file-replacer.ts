import { Injectable } from '@nestjs/common';
import {
  assertReleased,
  AssetHistory,
  Assets,
  correctedFields,
  Erasure,
  noFindings,
  type Asset,
  type AssetChanges,
} from '#assets';
import { JobRegistry, JobStatuses, Outbox, type JobContext } from '#jobs';
import { advance, pipeline, PipelineService, stageNames, type StageStates } from '#pipeline';
import { Unprocessable, type Transaction } from '#platform';
import { AssetInputsFactory } from '#previews/worker';
import { Deduplication } from '#upload/worker';
import { StageExecutor } from './stage-executor.js';
import { changesOf, stateAfter } from './stage-outcome.js';

type Job = JobContext<'asset.replace'>;
type Candidate = AssetChanges & Pick<Asset, 'fileId' | 'size'> & { fileHash: string };

/** Renders of the old file that are under way still read it. */
const oldFileSeconds = 30;
const gates = pipeline.filter(({ gate }) => gate);

/**
 * Runs the gates on a new file while the asset still has its old one, and then swaps them in one transaction. What the
 * gates find travels in the job, from one queue to the next, so a file that fails leaves no mark on the asset.
 */
@Injectable()
export class FileReplacer {
  constructor(
    private readonly assets: Assets,
    private readonly inputs: AssetInputsFactory,
    private readonly executor: StageExecutor,
    private readonly service: PipelineService,
    private readonly deduplication: Deduplication,
    private readonly erasure: Erasure,
    private readonly history: AssetHistory,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('asset.replace', {
      run: (job) => this.run(job),
      giveUp: async (tx, { tenant, payload }, error, status) => {
        await statuses.mark(tx, tenant, payload.taskId, 'failed', { error, status: status === 400 ? 422 : status });
      },
    });
  }

  private async run(job: Job): Promise<void> {
    const { tenant, payload } = job;
    const old = assertReleased(await this.assets.find(tenant, payload.assetId));
    const config = { ...old.config, allowedTypes: undefined, ...payload.config };
    let candidate = { ...payload.candidate, config } as Candidate;
    const unrun = Object.fromEntries(
      gates.map(({ stage }) => [stage, { status: 'pending' as const, run: old.run + 1, payer: null }]),
    );
    let states: StageStates = { ...unrun, ...payload.passed };
    await using inputs = this.inputs.create();

    for (;;) {
      const asset = { ...old, ...noFindings, source: null, ...candidate } as Asset;
      states = advance(gates, asset, states).stages;
      const step = gates.find(({ stage }) => states[stage]?.queue);
      const state = step && states[step.stage];
      if (!step || !state) {
        await job.commit(async (tx) => {
          await this.deduplication.assertNotBlocked(tx, tenant, candidate.fileHash, old.userId);
          await this.swap(tx, job, candidate, states);
        });
        return;
      }
      if (!this.executor.serves(step.stage)) {
        await job.commit((tx) =>
          this.outbox.add(tx, tenant, {
            queue: step.queue,
            name: 'asset.replace',
            payload: { ...payload, candidate, passed: states },
          }),
        );
        return;
      }

      const outcome = await this.executor.execute(job, step.queue, { step, state, asset, inputs });
      const { failed, changes } = outcome.result;
      if (failed ?? changes?.status) throw new Unprocessable(failed ?? 'Moderation would hold it for review');
      candidate = { ...candidate, ...changesOf(asset, outcome.result) } as Candidate;
      states = { ...states, [step.stage]: stateAfter(outcome) };
    }
  }

  private async swap(
    tx: Transaction,
    { tenant, payload: { assetId, taskId, by } }: Job,
    candidate: Candidate,
    passed: StageStates,
  ): Promise<void> {
    // Also holds back a request that is about to call it off.
    if (!(await this.statuses.mark(tx, tenant, taskId, 'completed'))) return;
    const asset = assertReleased(await this.assets.lock(tx, tenant, assetId));
    await this.deduplication.keep(tx, candidate, { tenant, userId: by.userId });
    await this.assets.forgetFile(tx, assetId);
    const { hls_status, ...metadata } = asset.metadata;
    const place = asset.corrections?.location && { locationString: asset.locationString };
    const changes = {
      ...noFindings,
      ...correctedFields(asset),
      ...place,
      ...candidate,
      metadata,
      source: null,
      duplicate: false,
    };
    const rest = stageNames.filter((name) => !(name in passed));
    await this.service.request(
      tx,
      { ...asset, pages: null, transcript: null },
      { stages: rest, ended: passed, by, changes },
    );

    await this.erasure.releaseFiles(tx, tenant, [asset.fileId], oldFileSeconds);
    await this.erasure.purgeCopies(tx, tenant, [assetId]);
    await this.outbox.add(tx, tenant, { queue: 'index', name: 'vectors.refresh', payload: { assetId } });
    await this.history.record(tx, { tenant, ...by }, 'replaced', [asset]);
  }
}
