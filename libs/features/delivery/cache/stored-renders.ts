import { Injectable } from '@nestjs/common';
import { fileIsKept } from '#assets';
import { codeOf, Database, ObjectStore, Settings, sql } from '#platform';

/** Where a render is kept. Those of an asset lie under its file, and go with it. */
export interface RenderPlace {
  key: string;
  fileId: string | null;
}

/** The second tier, which all replicas share. A row for each object makes a miss cheap, and eviction possible. */
@Injectable()
export class StoredRenders {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly objects: ObjectStore,
  ) {}

  async read({ key }: RenderPlace): Promise<Buffer | undefined> {
    const row = await this.database.row<{ stale: boolean }>(sql`
      SELECT used_at < now() - interval '1 hour' AS stale FROM stored_render WHERE object_key = ${key} AND ready`);
    if (!row) return undefined;
    if (row.stale) await this.database.rows(sql`UPDATE stored_render SET used_at = now() WHERE object_key = ${key}`);
    return this.objects.read(key).catch((error: unknown) => {
      if (codeOf(error) !== 'NoSuchKey') throw error;
      return undefined;
    });
  }

  async write({ key, fileId }: RenderPlace, bytes: Buffer): Promise<void> {
    const isWanted = fileId ? fileIsKept(fileId) : sql`true`;
    // The row comes first, so that an object is never unknown to eviction.
    const begun = await this.database.row(sql`
      INSERT INTO stored_render (object_key, file_id, size) SELECT ${key}, ${fileId}::uuid, ${bytes.length} WHERE ${isWanted}
      ON CONFLICT (object_key) DO UPDATE SET used_at = now() RETURNING size`);
    if (!begun) return;
    await this.objects.put(key, bytes);
    const kept = await this.database.row(
      sql`UPDATE stored_render SET ready = true WHERE object_key = ${key} AND ${isWanted} RETURNING size`,
    );
    // The asset was deleted meanwhile.
    if (!kept) await this.objects.remove([key]);
  }

  /** Removes what is too old, then the least recently used until the rest fits. */
  async evict(): Promise<void> {
    const { renderStoreBytes, renderStoreDays } = this.settings;
    const rows = await this.database.rows<{ key: string }>(sql`
      SELECT object_key AS key FROM (SELECT object_key, used_at, sum(size) OVER (ORDER BY used_at DESC, object_key) AS newer FROM stored_render) AS ranked
      WHERE newer > ${renderStoreBytes} OR used_at < now() - make_interval(days => ${renderStoreDays}) ORDER BY used_at LIMIT 100000`);
    for (let start = 0; start < rows.length; start += 1000) {
      const keys = rows.slice(start, start + 1000).map(({ key }) => key);
      await this.objects.remove(keys);
      await this.database.rows(sql`DELETE FROM stored_render WHERE object_key = ANY (${keys})`);
    }
  }
}
