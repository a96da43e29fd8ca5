import { Injectable } from '@nestjs/common';
import { AssetRecords, joinAsset, searchable } from '#assets';
import type { Rectangle } from '#imaging';
import { Database, NotFound, pageOf, sql, type Session, type Sql } from '#platform';
import { ownedBy, type Caller } from '#tenants';
import type { People, PeopleQuery, Person, PersonFaces } from './schemas.js';

export const personNotFound = (): NotFound => new NotFound('Person not found');

interface ShownFace {
  faceId: string;
  assetId: string;
  box: Rectangle;
  /** Of the frame that the box belongs to, in a video. */
  time: number | null;
  width: number;
  height: number;
}

const faceColumns = sql`face_id, asset_id, box, appearance -> 'time' AS time, width, height`;
/** A large face, seen from the front, whose URL needs no signature. */
const clearestFirst = sql`requires_signature, least((box ->> 'width')::float8 * width, 300) * cosd(least(80, abs(yaw))) * score DESC, face.id`;

/** The faces, with their assets, that a caller may see. */
const visibleTo = (caller: Caller): Sql => sql`
  FROM face ${joinAsset}
  WHERE face.tenant_id = ${caller.tenant} AND person_id IS NOT NULL AND ${searchable} AND ${ownedBy(caller)}`;

@Injectable()
export class PeopleReader {
  constructor(
    private readonly database: Database,
    private readonly records: AssetRecords,
  ) {}

  async list(caller: Caller, paging: PeopleQuery): Promise<People> {
    const [people, { total }] = await Promise.all([
      this.select(this.database, caller, sql`true`, pageOf(paging)),
      this.database.one<{ total: number }>(sql`SELECT count(DISTINCT person_id) AS total ${visibleTo(caller)}`),
    ]);
    return { people, pagination: { ...paging, total } };
  }

  async get(caller: Caller, id: string, session: Session = this.database): Promise<Person> {
    const [person] = await this.select(session, caller, sql`person_id = ${id}`);
    if (!person) throw personNotFound();
    return person;
  }

  async facesOf(caller: Caller, id: string, paging: PeopleQuery): Promise<PersonFaces> {
    const { faceCount: total } = await this.get(caller, id);
    const rows = await this.database.rows<ShownFace>(sql`
      SELECT ${faceColumns} ${visibleTo(caller)} AND person_id = ${id} ORDER BY ${clearestFirst} ${pageOf(paging)}`);
    const faces = rows.map((face) => ({
      faceId: face.faceId,
      assetId: face.assetId,
      time: face.time ?? undefined,
      thumbnailUrl: this.thumbnailOf(face),
    }));
    return { faces, pagination: { ...paging, total } };
  }

  private async select(session: Session, caller: Caller, where: Sql, slice = sql``): Promise<Person[]> {
    const largestFirst = sql`ORDER BY face_count DESC, name, id`;
    const rows = await session.rows<Person & ShownFace>(sql`
      SELECT * FROM (
        SELECT * FROM (
          SELECT person_id AS id, min(name) AS name, count(*) AS face_count, count(DISTINCT asset_id) AS asset_count
          ${visibleTo(caller)} AND ${where} GROUP BY person_id) everyone ${largestFirst} ${slice}) person,
      LATERAL (SELECT ${faceColumns} ${visibleTo(caller)} AND person_id = person.id ORDER BY ${clearestFirst} LIMIT 1) clearest ${largestFirst}`);
    return rows.map((row) => {
      const { id, name, faceId, faceCount, assetCount } = row;
      return { id, name, faceId, faceCount, assetCount, thumbnailUrl: this.thumbnailOf(row) };
    });
  }

  /** A square around the head. */
  private thumbnailOf({ assetId, box, time, width, height }: ShownFace): string {
    const side = Math.min(width, height, Math.ceil(1.5 * Math.max(box.width * width, box.height * height)));
    const start = (middle: number, room: number): number =>
      Math.round(Math.max(0, Math.min(room - side, middle * room - side / 2)));
    const crop = [start(box.left + box.width / 2, width), start(box.top + box.height / 2, height), side, side];
    const frame = time === null ? '' : `time=${time}&`;
    return `${this.records.deliveryUrl(assetId)}?${frame}crop=${crop.join()}&w=200&fmt=webp`;
  }
}
