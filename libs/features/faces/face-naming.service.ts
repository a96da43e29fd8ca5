import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { assetIdsOf, Assets } from '#assets';
import { Events } from '#events';
import { percent } from '#inference/models';
import { Outbox, priorities } from '#jobs';
import { Database, NotFound, sql, type Sql, type Transaction } from '#platform';
import type { Caller } from '#tenants';
import { within, type FaceScope } from './face-scope.js';
import { FaceRepository, type Face } from './face.repository.js';

export const faceSchema = z.object({
  id: z.uuid(),
  faceId: z.uuid(),
  name: z.string().nullable(),
  confidence: z.string().nullable().describe('That it is a face, from 0 to 100.'),
});
export type NamedFace = z.output<typeof faceSchema>;

export const faceNotFound = (): NotFound => new NotFound('Face not found');

@Injectable()
export class FaceNamingService {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly faces: FaceRepository,
    private readonly events: Events,
    private readonly outbox: Outbox,
  ) {}

  /** Null clears the name, from this face only, which thereby leaves its group. */
  set(caller: Caller, faceId: string, name: string | null): Promise<NamedFace> {
    const { tenant, userId } = caller;
    return this.database.transaction(async (tx) => {
      const scope = await this.begin(tx, caller, sql`face_id = ${faceId}`);
      const face = await tx.row<Pick<Face, 'id' | 'name' | 'personId' | 'score'>>(
        sql`SELECT id, name, person_id, score FROM face WHERE ${within(scope)} AND face_id = ${faceId} AND confirmed ORDER BY id LIMIT 1`,
      );
      if (!face) throw faceNotFound();
      if (name) {
        const naming = sql`name = ${name}, named_by_user = true, detached = false`;
        await this.change(tx, scope, naming, sql`face_id = ${faceId}`);
        const payload = { faceId, userId, name, privateTo: scope.privateTo };
        const rank = { priority: priorities.interactive };
        await this.outbox.add(tx, tenant, { name: 'face.propagate', payload, rank });
        const data = { faceId, name };
        await this.events.emit(tx, tenant, { type: 'face.propagation.started', userId, data: () => data });
      } else if (face.name) await this.detach(tx, scope, faceId, face.personId);
      return { id: face.id, faceId, name, confidence: String(percent(face.score)) };
    });
  }

  /** Takes the lock for a caller's change to some faces, and gives what it may reach: for a key, those that are as private as these. */
  async begin(tx: Transaction, { tenant, confinedTo }: Caller, faces: Sql): Promise<FaceScope> {
    await this.faces.lockNames(tx, tenant);
    if (confinedTo === undefined)
      return tx.one(
        sql`SELECT ${tenant}::text AS tenant, coalesce(min(private_to), '') AS private_to FROM face WHERE tenant_id = ${tenant} AND ${faces}`,
      );
    await tx.rows(sql`
      UPDATE face SET private_to = ${confinedTo} WHERE private_to <> ${confinedTo}
        AND asset_id IN ${assetIdsOf({ tenant, userId: confinedTo })}`);
    return { tenant, privateTo: confinedTo };
  }

  /** Makes a face a person of its own, with no name. */
  async detach(tx: Transaction, scope: FaceScope, faceId: string, personId: string | null): Promise<void> {
    const other = await tx.row(
      sql`SELECT FROM face WHERE ${within(scope)} AND person_id = ${personId} AND face_id <> ${faceId} LIMIT 1`,
    );
    const leaves = other ? sql`, person_id = ${randomUUID()}, detached = true` : sql``;
    await this.change(tx, scope, sql`name = NULL, named_by_user = false ${leaves}`, sql`face_id = ${faceId}`);
  }

  /** Gives these faces a name. Who is which person does not change, so two people may have one name. */
  rename(tx: Transaction, scope: FaceScope, name: string, faces: Sql): Promise<void> {
    const notYetNamed = sql`name IS DISTINCT FROM ${name} AND (${faces})`;
    return this.change(tx, scope, sql`name = ${name}, detached = false`, notYetNamed);
  }

  /** Changes faces, and the records of the assets that show them. */
  async change(tx: Transaction, scope: FaceScope, set: Sql, where: Sql): Promise<void> {
    const { tenant } = scope;
    const changed = await tx.rows<{ assetId: string }>(
      sql`UPDATE face SET ${set} WHERE ${within(scope)} AND ${where} RETURNING asset_id`,
    );
    for (const id of new Set(changed.map(({ assetId }) => assetId).sort())) {
      const asset = await this.assets.lock(tx, tenant, id);
      if (asset)
        await this.assets.update(tx, tenant, id, {
          ai: { ...asset.ai, faces: (await this.faces.analysisOf(tx, tenant, id)).faces },
        });
    }
  }
}
