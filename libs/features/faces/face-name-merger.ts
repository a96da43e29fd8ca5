import { Injectable } from '@nestjs/common';
import type { Analysis, Asset } from '#assets';
import { decodeVector, sql, type Transaction } from '#platform';
import { FaceRepository, type Face } from './face.repository.js';
import { likenessByLooks, likenessByPlace, likest, type Finding } from './same-face.js';

type Row = Pick<Face, 'id' | 'name'> & Finding & { assetId: string };

/** A face that was too small to recognize is told by its place. */
const likenessOf = (one: Row, other: Row): number => likenessByLooks(one, other) ?? likenessByPlace(one, other);

/** The box of a picture's face means nothing in a video, nor that of a frame in a picture or in a video that ends before it. */
const couldBeIn = ({ picture, media }: Asset, { appearance }: Row): boolean =>
  appearance ? Boolean(media?.video && appearance.time <= media.duration) : Boolean(picture);

/** Gives the faces of a picture or a video the names that they have in its copies. */
@Injectable()
export class FaceNameMerger {
  constructor(private readonly faces: FaceRepository) {}

  /** The caller holds `lockNames` and the assets' locks. Gives the kept asset's analysis as it then is. */
  async merge(tx: Transaction, kept: Asset, otherIds: string[]): Promise<Analysis> {
    const { id, tenantId: tenant, userId } = kept;
    // A name that is private to another end user stays with that user.
    const stored = await tx.rows<Omit<Row, 'vector'> & { vector: Buffer | null }>(sql`
      SELECT id, asset_id, name, box, appearance, vector FROM face
      WHERE tenant_id = ${tenant} AND (asset_id = ${id} OR (asset_id = ANY (${otherIds}) AND name IS NOT NULL AND private_to IN ('', ${userId})))
      ORDER BY array_position(${otherIds}::uuid[], asset_id), id`);
    const rows = stored.map((row) => ({ ...row, vector: row.vector ? decodeVector(row.vector) : undefined }));
    const own = rows.filter(({ assetId }) => assetId === id);
    const named = rows.filter(({ assetId }) => assetId !== id);
    if (named.length === 0 || !(kept.picture ?? kept.media?.video)) return kept.ai;

    // Faces have not been looked for in it, so it takes those of the first copy that has names.
    if (own.length === 0 && !kept.ai.faces) {
      const fitting = named.filter((face) => couldBeIn(kept, face));
      if (fitting.length === 0) return kept.ai;
      const ofFirstAsset = fitting.filter(({ assetId }) => assetId === fitting[0]?.assetId);
      await this.adopt(tx, id, ofFirstAsset);
    }
    for (const source of named) {
      const face = likest(own, (row) => likenessOf(row, source));
      if (!face || face.name) continue;
      face.name = source.name;
      await tx.rows(sql`
        UPDATE face SET (name, named_by_user, person_id, private_to, detached) =
          (SELECT name, named_by_user, person_id, private_to, detached FROM face WHERE id = ${source.id}) WHERE id = ${face.id}`);
    }
    return { ...kept.ai, faces: (await this.faces.analysisOf(tx, tenant, id)).faces };
  }

  private async adopt(tx: Transaction, assetId: string, faces: Row[]): Promise<void> {
    const columns = sql`tenant_id, name, named_by_user, person_id, private_to, detached, box, score, yaw, roll, confirmed, model, appearance`;
    await tx.rows(
      sql`INSERT INTO face (asset_id, ${columns}) SELECT ${assetId}, ${columns} FROM face WHERE id = ANY (${faces.map(({ id }) => id)})`,
    );
  }
}
