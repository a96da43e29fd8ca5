import { Injectable } from '@nestjs/common';
import { assetNotFound, type Asset } from '#assets';
import { Ledger, pictureUsage } from '#billing';
import type { Picture } from '#imaging';
import { Outbox, JobStatuses } from '#jobs';
import { Database, Settings, sql, type Session, type TenantId, type Transaction } from '#platform';
import { assertProvider, type Recipe } from './recipe.js';

export interface Failure {
  status: number;
  error: string;
}

/** A row of `edit`. One with neither a picture nor a failure is under way. */
export interface Edit {
  digest: string;
  assetId: string;
  fileId: string;
  userId: string;
  recipe: Recipe;

  picture: Picture | null;
  failure: Failure | null;
}

export const editTask = 'generative_edit';

/** Generative edits. Each is made and charged once, and kept for as long as its file is. */
@Injectable()
export class StoredEdits {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly statuses: JobStatuses,
    private readonly outbox: Outbox,
  ) {}

  find(tenant: TenantId, digest: string, session: Session = this.database): Promise<Edit | undefined> {
    return session.row(sql`SELECT * FROM edit WHERE tenant_id = ${tenant} AND digest = ${digest}`);
  }

  /** Throws what `order` would for the first edit that is missing, and starts nothing. */
  async check({ tenantId: tenant, userId }: Asset, recipes: Recipe[]): Promise<void> {
    for (const { digest, step } of recipes) {
      if ((await this.find(tenant, digest))?.failure === null) continue;
      assertProvider(this.settings);
      await this.database.transaction((tx) =>
        this.ledger.assertRoom(tx, { tenant, userId }, pictureUsage(step.tier, digest)),
      );
      return;
    }
  }

  /** Holds the price of each edit that is missing or has failed, and starts the first. True if all are ready. */
  async planned(
    tx: Transaction,
    { tenantId: tenant, id: assetId, fileId, userId }: Asset,
    recipes: Recipe[],
  ): Promise<boolean> {
    await tx.lock(`edits/${fileId}`);
    if (!(await tx.row(sql`SELECT id FROM asset WHERE id = ${assetId} FOR KEY SHARE`))) throw assetNotFound();
    let ready = true;
    for (const recipe of recipes) {
      const { digest, step } = recipe;
      const known = await this.find(tenant, digest, tx);
      if (known?.failure !== null) {
        assertProvider(this.settings);
        await this.ledger.hold(tx, { tenant, userId }, { name: digest, assetId }, pictureUsage(step.tier, digest));
        await tx.rows(sql`
          INSERT INTO edit (digest, tenant_id, file_id, asset_id, user_id, recipe)
          VALUES (${digest}, ${tenant}, ${fileId}, ${assetId}, ${userId}, ${recipe})
          ON CONFLICT (digest) DO UPDATE SET asset_id = ${assetId}, user_id = ${userId}, recipe = ${recipe}, failure = NULL`);
        if (ready) await this.start(tx, tenant, fileId, digest);
      }
      ready &&= Boolean(known?.picture);
    }
    return ready;
  }

  /** Records the result, and starts the edits that wait for it. One that needed no model is free. */
  async finish(
    tx: Transaction,
    tenant: TenantId,
    { digest, fileId, userId, recipe }: Edit,
    picture: Picture,
    free: boolean,
  ): Promise<void> {
    await tx.lock(`edits/${fileId}`);
    const kept = await tx.row(sql`
      UPDATE edit SET picture = ${picture}, failure = NULL
      WHERE digest = ${digest} AND EXISTS (SELECT FROM asset WHERE file_id = ${fileId}) RETURNING digest`);
    if (!kept) return this.fail(tx, tenant, { digest, fileId }, { status: 404, error: 'The asset was deleted' });
    await this.ledger.release(tx, digest, 'mimi_job');
    if (!free) await this.ledger.settle(tx, { tenant, userId }, pictureUsage(recipe.step.tier, digest));
    await this.statuses.markAll(tx, tenant, editTask, digest, 'completed');
    for (const next of await this.waitingFor(tx, fileId, digest)) await this.start(tx, tenant, fileId, next);
  }

  /** The edits that wait for it fail too. Nothing is charged, and the next request tries again. */
  async fail(
    tx: Transaction,
    tenant: TenantId,
    { digest, fileId }: Pick<Edit, 'digest' | 'fileId'>,
    failure: Failure,
  ): Promise<void> {
    await tx.lock(`edits/${fileId}`);
    await tx.rows(sql`UPDATE edit SET failure = ${failure} WHERE digest = ${digest} AND picture IS NULL`);
    await this.ledger.release(tx, digest, 'mimi_job');
    await this.statuses.markAll(tx, tenant, editTask, digest, 'failed', { error: failure.error });
    for (const next of await this.waitingFor(tx, fileId, digest))
      await this.fail(tx, tenant, { digest: next, fileId }, failure);
  }

  private start(tx: Transaction, tenant: TenantId, fileId: string, digest: string): Promise<void> {
    return this.outbox.add(tx, tenant, { queue: 'generation', name: 'generation.edit', payload: { digest, fileId } });
  }

  private async waitingFor(tx: Transaction, fileId: string, parent: string): Promise<string[]> {
    const waiting = await tx.rows<Edit>(sql`
      SELECT digest FROM edit WHERE file_id = ${fileId} AND recipe ->> 'parent' = ${parent} AND picture IS NULL AND failure IS NULL`);
    return waiting.map(({ digest }) => digest);
  }
}
