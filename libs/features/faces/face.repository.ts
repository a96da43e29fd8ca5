import { Injectable } from '@nestjs/common';
import type { Rectangle } from '#imaging';
import { percent } from '#inference/models';
import {
  Database,
  decodeVector,
  encodeVector,
  insertion,
  sql,
  type Sql,
  type TenantId,
  type Transaction,
} from '#platform';
import type { Analysis } from '#assets';
import type { Appearance } from './appearance.js';
import { likenessByLooks, likenessByPlace, likest, type Finding } from './same-face.js';

export interface NewFace {
  box: Rectangle;
  score: number;
  yaw: number;
  roll: number;
  /** One that the detector doubts is not shown until a second model has confirmed it. */
  confirmed: boolean;
  vector?: Float32Array;
  appearance?: Appearance | null;
}

/** A row of `face`, less its vector. One owner's duplicates of an asset have rows with the same `faceId`. */
export interface Face extends Omit<NewFace, 'vector'> {
  id: string;
  faceId: string;
  name: string | null;
  personId: string | null;
  /** A user has taken it out of a group, so it joins none by itself. */
  detached: boolean;
  smile: boolean | null;
  eyesOpen: boolean | null;
}

const columns = sql`id, face_id, name, person_id, detached, box, score, yaw, roll, confirmed, smile, eyes_open, appearance`;

/** Above 0 if a face that is found anew is the earlier one. In a video its best view may now be in another frame. */
function likenessOf(found: Finding, earlier: Finding): number {
  const byLooks = found.appearance ? likenessByLooks(found, earlier) : undefined;
  return Math.max(likenessByPlace(found, earlier), byLooks ?? 0);
}

@Injectable()
export class FaceRepository {
  constructor(private readonly database: Database) {}

  /** For any change of names or groups. It is taken before the lock of any asset. */
  lockNames(tx: Transaction, tenant: TenantId): Promise<void> {
    return tx.lock(`faces/${tenant}`);
  }

  /** A face that the asset had already keeps its id, name and person, and a named one stays even if it is not found again. */
  async save(tx: Transaction, tenant: TenantId, assetId: string, model: string, faces: NewFace[]): Promise<void> {
    const rows = await tx.rows<Face & { namedByUser: boolean; privateTo: string; vector: Buffer | null }>(sql`
      SELECT ${columns}, named_by_user, private_to, CASE WHEN model = ${model} THEN vector END AS vector
      FROM face WHERE tenant_id = ${tenant} AND asset_id = ${assetId} FOR UPDATE`);
    const earlier = rows.map((row) => ({ ...row, vector: row.vector ? decodeVector(row.vector) : undefined }));
    const left = new Set(earlier);
    for (const { vector, ...face } of faces) {
      const same = likest([...left], (other) => likenessOf({ ...face, vector }, other));
      if (same) left.delete(same);
      const row = {
        ...face,
        tenantId: tenant,
        assetId,
        model,
        vector: vector && encodeVector(vector),
        faceId: same?.faceId,
        name: same?.name,
        personId: same?.personId,
        detached: same?.detached,
        namedByUser: same?.namedByUser,
        privateTo: same?.privateTo,
        confirmed: face.confirmed || same?.confirmed === true,
      };
      await tx.rows(sql`INSERT INTO face ${insertion(row)}`);
    }
    const replaced = earlier.filter((face) => !(left.has(face) && face.name)).map(({ id }) => id);
    if (replaced.length > 0) await tx.rows(sql`DELETE FROM face WHERE id = ANY (${replaced})`);
  }

  /** From left to right, and in a video first by when they appear. */
  ofAsset(tenant: TenantId, assetId: string, tx?: Transaction): Promise<Face[]> {
    return (tx ?? this.database).rows(sql`
      SELECT ${columns} FROM face WHERE tenant_id = ${tenant} AND asset_id = ${assetId}
      ORDER BY appearance #> '{spans,0,start}', box -> 'left', id`);
  }

  async describe(
    tx: Transaction,
    tenant: TenantId,
    id: string,
    { confirmed, smile, eyesOpen }: Pick<Face, 'confirmed' | 'smile' | 'eyesOpen'>,
  ): Promise<void> {
    await tx.rows(
      sql`UPDATE face SET confirmed = ${confirmed}, smile = ${smile}, eyes_open = ${eyesOpen} WHERE tenant_id = ${tenant} AND id = ${id}`,
    );
  }

  /** Without names, the copies are new faces, which belong to nobody until they are grouped. */
  async copy(
    tx: Transaction,
    tenant: TenantId,
    fromAssetId: string,
    toAssetId: string,
    { withNames }: { withNames: boolean },
  ): Promise<void> {
    const found = sql`tenant_id, box, score, yaw, roll, confirmed, smile, eyes_open, model, vector, appearance`;
    const same = withNames ? sql`${found}, face_id, name, named_by_user, person_id, detached, private_to` : found;
    await tx.rows(
      sql`INSERT INTO face (asset_id, ${same}) SELECT ${toAssetId}, ${same} FROM face WHERE tenant_id = ${tenant} AND asset_id = ${fromAssetId}`,
    );
  }

  async clear(tx: Transaction, tenant: TenantId, assetId: string): Promise<void> {
    await tx.rows(sql`DELETE FROM face WHERE tenant_id = ${tenant} AND asset_id = ${assetId}`);
  }

  async clearNames(tx: Transaction, tenant: TenantId, assetId: string): Promise<void> {
    await tx.rows(
      sql`UPDATE face SET name = NULL, named_by_user = false, private_to = '' WHERE tenant_id = ${tenant} AND asset_id = ${assetId}`,
    );
  }

  /** The ids of the faces and the people that these assets show, and no other asset does. */
  async idsOnlyIn(tx: Transaction, tenant: TenantId, assetIds: string[]): Promise<string[]> {
    const only = (column: Sql): Sql => sql`
      SELECT ${column} AS id FROM face own WHERE tenant_id = ${tenant} AND asset_id = ANY (${assetIds}) AND ${column} IS NOT NULL
        AND NOT EXISTS (SELECT FROM face WHERE tenant_id = ${tenant} AND ${column} = own.${column} AND asset_id <> ALL (${assetIds}))`;
    return tx.column(sql`${only(sql`face_id`)} UNION ${only(sql`person_id`)}`);
  }

  /** The asset's faces as its record shows them. */
  async analysisOf(
    tx: Transaction,
    tenant: TenantId,
    assetId: string,
  ): Promise<Required<Pick<Analysis, 'faces' | 'faceDetails'>>> {
    const faces = (await this.ofAsset(tenant, assetId, tx)).filter(({ confirmed }) => confirmed);
    return {
      faces: faces.map(({ faceId, name, score, box, appearance }) => ({
        faceId,
        name,
        confidence: percent(score),
        boundingBox: box,
        ...appearance,
      })),
      faceDetails: faces.map(({ faceId, eyesOpen, smile, yaw, roll }) => ({
        faceId,
        eyesOpen,
        smile,
        poseYaw: yaw,
        poseRoll: roll,
      })),
    };
  }
}
