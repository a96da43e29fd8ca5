import { Injectable } from '@nestjs/common';
import { Erasure, matching, type Asset } from '#assets';
import { meteringSeconds } from '#billing';
import { FaceRepository } from '#faces';
import { JobRegistry, Outbox, type JobContext } from '#jobs';
import {
  ObjectStore,
  sql,
  statementsOf,
  type ErasureRule,
  type Sql,
  type TableRules,
  type TenantId,
  type Transaction,
} from '#platform';
import { KeywordIndex } from '#search/worker';
import { StagedUploads } from '#upload/worker';
import { Succession } from './succession.js';
import { tables } from './tables.js';

const batchSize = 500;
/** What was under way, such as an upload or the metering of a download, has been written by then. */
const lastPassSeconds = meteringSeconds + 5;

/** Erases an end user or a tenant: a batch of assets in each job, then what the rules of each table say, and a little later all of it again. */
@Injectable()
export class Eraser {
  constructor(
    private readonly objects: ObjectStore,
    private readonly faces: FaceRepository,
    private readonly erasure: Erasure,
    private readonly succession: Succession,
    private readonly staged: StagedUploads,
    private readonly keywords: KeywordIndex,
    private readonly outbox: Outbox,
    handlers: JobRegistry,
  ) {
    handlers.onJob('user.erase', { run: (job) => this.eraseUser(job) });
    handlers.onJob('tenant.erase', { run: (job) => this.eraseTenant(job) });
  }

  private async eraseUser({ tenant, payload: { userId, isLast }, commit }: JobContext<'user.erase'>): Promise<void> {
    const theirs = sql`user_id = ${userId}`;
    await this.staged.eraseAll(tenant, theirs);
    // Opening the index takes out the words of the assets that earlier passes erased.
    if (isLast) await this.keywords.open({ tenant, confinedTo: userId });
    await commit(async (tx) => {
      const { assetIds: ids, fileKeys } = await this.lockBatch(tx, tenant, theirs);
      const batch = { tenant, assetIds: ids, fileKeys, faceIds: await this.faces.idsOnlyIn(tx, tenant, ids) };
      await apply(tx, (rules) => rules.assets, batch);
      const kept = await this.succession.passOn(tx, tenant, ids);
      const unwanted = ids.filter((id) => !kept.includes(id));
      await this.erasure.eraseUntold(tx, tenant, unwanted);
      const isDone = ids.length < batchSize;
      if (isDone) await apply(tx, (rules) => rules.user, { tenant, userId });
      if (!(isDone && isLast))
        await this.outbox.add(tx, tenant, { name: 'user.erase', ...next({ userId, isLast }, isDone) });
    });
  }

  private async eraseTenant({ tenant, payload: { isLast }, commit }: JobContext<'tenant.erase'>): Promise<void> {
    await this.staged.eraseAll(tenant, sql`true`);
    await this.objects.removeUnder(`fetched/${tenant}/`);
    await commit(async (tx) => {
      const { assetIds: ids } = await this.lockBatch(tx, tenant, sql`true`);
      await this.erasure.eraseUntold(tx, tenant, ids);
      const isDone = ids.length < batchSize;
      if (isDone) await apply(tx, (rules) => rules.tenant, { tenant });
      if (!(isDone && isLast)) await this.outbox.add(tx, tenant, { name: 'tenant.erase', ...next({ isLast }, isDone) });
    });
  }

  private async lockBatch(
    tx: Transaction,
    tenant: TenantId,
    which: Sql,
  ): Promise<{ assetIds: string[]; fileKeys: string[] }> {
    const rows = await tx.rows<Pick<Asset, 'id' | 'fileId' | 'fileHash'>>(
      sql`SELECT id, file_id, file_hash ${matching(tenant, { where: which })} LIMIT ${batchSize} FOR UPDATE`,
    );
    return {
      assetIds: rows.map(({ id }) => id),
      fileKeys: rows.flatMap(({ fileId, fileHash }) => [fileId, fileHash ?? fileId]),
    };
  }
}

/** Runs one kind of rule of every table. */
async function apply<Subject>(
  tx: Transaction,
  pick: (rules: TableRules) => ErasureRule<Subject> | undefined,
  subject: Subject,
): Promise<void> {
  for (const statement of statementsOf(tables, pick, subject)) await tx.rows(statement);
}

function next<Payload>(payload: Payload, isDone: boolean): { payload: Payload; delaySeconds?: number } {
  return isDone ? { payload: { ...payload, isLast: true }, delaySeconds: lastPassSeconds } : { payload };
}
