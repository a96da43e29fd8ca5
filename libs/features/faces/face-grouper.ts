import { Injectable } from '@nestjs/common';
import { Assets, Erasure } from '#assets';
import { JobRegistry } from '#jobs';
import { Database, decodeVector, sql, type TenantId, type Transaction } from '#platform';
import { FaceIndex } from './face-index.js';
import { FaceNamingService } from './face-naming.service.js';
import { within, type FaceScope } from './face-scope.js';
import { FaceRepository } from './face.repository.js';
import { samePeople, type Group } from './matching.js';

const maxNeighbours = 48;
const sampleSize = 32;

/** Groups faces by person as they arrive. A face is compared only with the groups of its nearest neighbours. */
@Injectable()
export class FaceGrouper {
  constructor(
    private readonly database: Database,
    private readonly faces: FaceRepository,
    private readonly index: FaceIndex,
    private readonly naming: FaceNamingService,
    assets: Assets,
    erasure: Erasure,
    handlers: JobRegistry,
  ) {
    handlers.onJob('face.group', {
      run: async ({ tenant, payload: { assetId }, commit }) => {
        // A user may have cleared the name of one of these faces, so they keep the names that they have.
        await this.group(tenant, assetId, { replacing: false, givesNames: false });
        if ((await assets.presenceOf(tenant, assetId)) === 'deleted')
          await commit((tx) => erasure.removeVectors(tx, tenant, [assetId]));
      },
    });
  }

  /** Of two pictures that arrive together, each enters the index before it searches, so one of them finds the other. */
  async group(
    tenant: TenantId,
    assetId: string,
    { replacing, givesNames }: { replacing: boolean; givesNames: boolean },
  ): Promise<void> {
    const faces = await this.index.add(tenant, assetId, replacing);
    const vectors = faces.map(({ vector }) => vector);
    const matches = await this.index.matchesOf(tenant, vectors, maxNeighbours);
    for (const [at, { id }] of faces.entries()) {
      const others = matches[at]?.filter((other) => other !== id) ?? [];
      if (others.length > 0) await this.database.transaction((tx) => this.join(tx, tenant, id, others, givesNames));
    }
  }

  private async join(
    tx: Transaction,
    tenant: TenantId,
    id: string,
    others: string[],
    givesNames: boolean,
  ): Promise<void> {
    await this.faces.lockNames(tx, tenant);
    const face = await tx.row<{ privateTo: string }>(sql`SELECT private_to FROM face WHERE id = ${id}`);
    if (!face) return;
    const scope = { tenant, privateTo: face.privateTo };
    const groups = await this.groupsOf(tx, scope, [id, ...others]);
    const own = groups.find(({ faceRows }) => faceRows.includes(id));
    const otherGroups = groups.filter((group) => group !== own);
    const joined = own ? samePeople(own, otherGroups) : [];
    if (!own || joined.length === 0) return;
    // The id that callers know best lives on: that of the named group, or else of the largest.
    const [kept = own, ...rest] = [...joined, own].sort(
      (a, b) => Number(!a.name) - Number(!b.name) || b.vectors.length - a.vectors.length,
    );
    const moved = sql`person_id = ANY (${rest.map((group) => group.id)})`;
    if (kept.name && givesNames)
      await this.naming.change(tx, scope, sql`person_id = ${kept.id}, name = ${kept.name}`, moved);
    else await tx.rows(sql`UPDATE face SET person_id = ${kept.id} WHERE ${within(scope)} AND ${moved}`);
  }

  /** Ids are random, so the first few of a group are a fair sample. */
  private async groupsOf(
    tx: Transaction,
    scope: FaceScope,
    ids: string[],
  ): Promise<(Group & { faceRows: string[] })[]> {
    const members = sql`FROM face WHERE ${within(scope)} AND person_id = person.id`;
    const rows = await tx.rows<Omit<Group, 'vectors'> & { faceRows: string[]; vectors: Buffer[] }>(sql`
      SELECT person.*, (SELECT name ${members} AND name IS NOT NULL LIMIT 1), sample.*
      FROM (SELECT person_id AS id, array_agg(id::text) AS face_rows FROM face WHERE id = ANY (${ids}) AND ${within(scope)} AND NOT detached GROUP BY 1) person,
        LATERAL (SELECT array_agg(vector) AS vectors,
            jsonb_agg(jsonb_build_object('assetId', asset_id, 'spans', appearance -> 'spans')) AS sightings
          FROM (SELECT vector, asset_id, appearance ${members} AND model = ${this.index.model} AND vector IS NOT NULL ORDER BY id LIMIT ${sampleSize}) chosen) sample
      WHERE person.id IS NOT NULL`);
    return rows.map((row) => ({ ...row, vectors: row.vectors.map(decodeVector) }));
  }
}
