import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Events } from '#events';
import { JobRegistry, type JobContext } from '#jobs';
import { Database, decodeVector, sql, VectorIndex, type TenantId, type Transaction } from '#platform';
import { FaceNamingService } from './face-naming.service.js';
import { FaceRepository, type Face } from './face.repository.js';
import { within, type FaceScope } from './face-scope.js';
import { FaceIndex } from './face-index.js';

/** Gives a face's new name to the rest of its person's faces, and to other faces that are much like it. */
@Injectable()
export class FaceNamePropagation {
  constructor(
    private readonly database: Database,
    private readonly faces: FaceRepository,
    private readonly index: FaceIndex,
    private readonly naming: FaceNamingService,
    private readonly events: Events,
    handlers: JobRegistry,
  ) {
    handlers.onJob('face.propagate', {
      run: (job) => this.run(job),
      giveUp: (tx, { tenant, payload: { faceId, name, userId } }, error) =>
        events.emit(tx, tenant, { type: 'face.propagation.failed', userId, data: () => ({ faceId, name, error }) }),
    });
  }

  private async run({
    tenant,
    payload: { faceId, userId, name: given, privateTo },
    commit,
  }: JobContext<'face.propagate'>): Promise<void> {
    const matches = await this.matchesOf(tenant, faceId);
    await commit(async (tx) => {
      await this.faces.lockNames(tx, tenant);
      const scope = { tenant, privateTo };
      // Its name as it is now, so that namings in quick succession end with the last.
      const face = await tx.row<Pick<Face, 'name' | 'personId'>>(
        sql`SELECT name, person_id FROM face WHERE ${within(scope)} AND face_id = ${faceId}`,
      );
      const count = face?.name ? await this.spread(tx, scope, { ...face, faceId, name: face.name }, matches) : 0;
      const data = { faceId, name: given, matchCount: Math.max(0, count - 1) };
      await this.events.emit(tx, tenant, { type: 'face.propagation.completed', userId, data: () => data });
    });
  }

  /** Gives how many different faces it has reached. A match that has the name already stays the person that it is. */
  private async spread(
    tx: Transaction,
    scope: FaceScope,
    { faceId, name, personId }: Pick<Face, 'faceId' | 'personId'> & { name: string },
    matches: string[],
  ): Promise<number> {
    const id = personId ?? randomUUID();
    const reached = sql`face_id = ${faceId} OR person_id = ${id} OR id = ANY (${matches})`;
    const count = await tx.value<number>(sql`
      SELECT count(DISTINCT face_id) FROM face WHERE ${within(scope)} AND (${reached})`);
    await tx.rows(sql`
      UPDATE face SET person_id = ${id}
      WHERE ${within(scope)} AND (face_id = ${faceId} OR (id = ANY (${matches}) AND name IS DISTINCT FROM ${name}))`);
    await this.naming.rename(tx, scope, name, sql`person_id = ${id}`);
    return count;
  }

  private async matchesOf(tenant: TenantId, faceId: string): Promise<string[]> {
    const own = await this.database.row<{ vector: Buffer }>(sql`
      SELECT vector FROM face WHERE tenant_id = ${tenant} AND face_id = ${faceId} AND model = ${this.index.model} AND vector IS NOT NULL`);
    if (!own) return [];
    for (let limit = 256; ; limit *= 8) {
      const [matches = []] = await this.index.matchesOf(tenant, [decodeVector(own.vector)], limit);
      // Some hits are dropped, such as detached faces, so half as many may mean that there are more.
      if (matches.length < limit / 2 || limit === VectorIndex.maxHits) return matches;
    }
  }
}
