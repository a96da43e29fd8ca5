import { Injectable } from '@nestjs/common';
import type { Analysis, Asset } from '#assets';
import { dot, overlapOf } from '#inference/models';
import { decodeVector, sql, type Transaction } from '#platform';
import { FaceRepository, type Face } from './face.repository.js';
import { samePerson } from './matching.js';

type Row = Pick<Face, 'id' | 'name' | 'box'> & { assetId: string; vector: Buffer | null };

/** A face that was too small to recognize is told by its place. */
function likenessOf(one: Row, other: Row): number {
  if (!one.vector || one.vector.length !== other.vector?.length) return overlapOf(one.box, other.box) - 0.5;
  return dot(decodeVector(one.vector), decodeVector(other.vector)) - samePerson;
}

/** Gives the faces of a picture the names that they have in its copies. */
@Injectable()
export class FaceNameMerger {
  constructor(private readonly faces: FaceRepository) {}

  /** The caller holds `lockNames` and the assets' locks. Gives the kept asset's analysis as it then is. */
  async merge(tx: Transaction, kept: Asset, otherIds: string[]): Promise<Analysis> {
    const { id, tenantId: tenant, userId } = kept;
    // A name that is private to another end user stays with that user.
    const rows = await tx.rows<Row>(sql`
      SELECT id, asset_id, name, box, vector FROM face
      WHERE tenant_id = ${tenant} AND (asset_id = ${id} OR (asset_id = ANY (${otherIds}) AND name IS NOT NULL AND private_to IN ('', ${userId})))
      ORDER BY array_position(${otherIds}::uuid[], asset_id), id`);
    const own = rows.filter(({ assetId }) => assetId === id);
    const named = rows.filter(({ assetId }) => assetId !== id);
    if (named.length === 0 || !kept.picture) return kept.ai;

    // Faces have not been looked for in it, so it takes those of the first copy that has names.
    if (own.length === 0 && !kept.ai.faces) {
      const ofFirstAsset = named.filter(({ assetId }) => assetId === named[0]?.assetId);
      await this.adopt(tx, id, ofFirstAsset);
    }
    for (const source of named) {
      const [face] = own
        .filter((row) => likenessOf(row, source) > 0)
        .sort((a, b) => likenessOf(b, source) - likenessOf(a, source));
      if (!face || face.name) continue;
      face.name = source.name;
      await tx.rows(sql`
        UPDATE face SET (name, named_by_user, person_id, private_to, detached) =
          (SELECT name, named_by_user, person_id, private_to, detached FROM face WHERE id = ${source.id}) WHERE id = ${face.id}`);
    }
    return { ...kept.ai, faces: (await this.faces.analysisOf(tx, tenant, id)).faces };
  }

  private async adopt(tx: Transaction, assetId: string, faces: Row[]): Promise<void> {
    const columns = sql`tenant_id, name, named_by_user, person_id, private_to, detached, box, score, yaw, roll, confirmed, model`;
    await tx.rows(
      sql`INSERT INTO face (asset_id, ${columns}) SELECT ${assetId}, ${columns} FROM face WHERE id = ANY (${faces.map(({ id }) => id)})`,
    );
  }
}
