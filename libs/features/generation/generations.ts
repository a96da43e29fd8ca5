import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AssetRecords, checkAnnotations, tagsSchema } from '#assets';
import { Ledger, pictureUsage, tiers } from '#billing';
import type { Failure } from '#derived';
import { JobStatuses, Outbox, type JobStatus } from '#jobs';
import {
  Database,
  Forbidden,
  plainText,
  pollUntil,
  Relayed,
  Settings,
  Unavailable,
  type TenantId,
  type Transaction,
} from '#platform';
import type { Caller } from '#tenants';
import { IdempotentAnswers, keyed } from '#upload';
import { assertProvider } from './provider/provider.js';

export const generateSchema = z.object({
  prompt: plainText.trim().min(1).max(4000),
  aspect_ratio: z.enum(['1:1', '3:4', '4:3', '9:16', '16:9', '2:3', '3:2', '4:5', '5:4']).default('1:1'),
  quality: z.enum(tiers).default('standard').describe('About 1024, 2048 or 4096 pixels on the long side.'),
  tags: tagsSchema.default([]),
});
export const generatedSchema = z.object({ assetId: z.uuid(), url: z.string(), jobId: z.int() });

export type GenerateInput = z.output<typeof generateSchema>;
export type Generated = z.output<typeof generatedSchema>;

/** The name of a generation's hold and charge. */
export const chargeOf = (taskId: number): string => `generation/${taskId}`;

/** For a pool that is at zero to wake, and for the jobs ahead. */
const queueSeconds = 120;

/** Text to image. The request writes a job and waits for it. */
@Injectable()
export class Generations {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly records: AssetRecords,
    private readonly ledger: Ledger,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
    private readonly answers: IdempotentAnswers,
  ) {}

  async generate(caller: Caller, input: GenerateInput, idempotencyKey?: string): Promise<Generated> {
    if (caller.preset) throw new Forbidden('A token with an upload preset cannot generate pictures');
    checkAnnotations(input, this.settings);
    assertProvider(this.settings);
    const request = keyed(caller, idempotencyKey, ['generate', input]);
    const ordered = new Set<number>();
    const taskId = await this.database.transaction((tx) =>
      this.answers.once(tx, request, async () => {
        const id = await this.order(tx, caller, input);
        ordered.add(id);
        return id;
      }),
    );

    const { result } = await this.outcomeOf(caller.tenant, taskId);
    const { assetId, status = 502, error = '' } = result as { assetId?: string; status?: number; error?: string };
    if (!assetId) {
      await this.answers.forget(request);
      throw status === 503 ? new Unavailable(error, { retryAfterSeconds: 30 }) : new Relayed(status, error);
    }
    // A repeat has waited for the first request's picture, and costs nothing.
    if (ordered.has(taskId)) this.ledger.report(caller, pictureUsage(input.quality, chargeOf(taskId)));
    return { assetId, url: this.records.deliveryUrl(assetId), jobId: taskId };
  }

  /** Does nothing to one that has ended. */
  async fail(tx: Transaction, tenant: TenantId, taskId: number, failure: Failure): Promise<void> {
    await this.statuses.mark(tx, tenant, taskId, 'failed', failure);
    await this.ledger.release(tx, chargeOf(taskId), 'mimi_job');
  }

  private async order(tx: Transaction, caller: Caller, input: GenerateInput): Promise<number> {
    const { tenant, userId, keyId, keyName } = caller;
    const taskId = await this.statuses.create(tx, tenant, 'generation', userId);
    await this.ledger.hold(tx, caller, { name: chargeOf(taskId) }, pictureUsage(input.quality, chargeOf(taskId)));
    const payload = { ...input, taskId, userId, keyId, keyName };
    await this.outbox.add(tx, tenant, { name: 'generation.create', payload });
    return taskId;
  }

  /** One that takes too long is called off, so that nobody pays for a picture that they were told had failed. */
  private async outcomeOf(tenant: TenantId, taskId: number): Promise<JobStatus> {
    const seconds = this.settings.maxGenerationSeconds + queueSeconds;
    const ended = await pollUntil(seconds, async () => {
      const task = await this.statuses.find(tenant, taskId);
      return task?.status === 'completed' || task?.status === 'failed' ? task : undefined;
    });
    if (ended) return ended;
    const error = `No worker of the "generation" queue made the picture in ${seconds} s`;
    await this.database.transaction((tx) => this.fail(tx, tenant, taskId, { status: 503, error }));
    return this.outcomeOf(tenant, taskId);
  }
}
