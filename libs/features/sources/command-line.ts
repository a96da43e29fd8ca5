import { basename } from 'node:path';
import { folderSchema, StoredFiles } from '#assets';
import { Outbound, SecretBox, type Database, type ObjectStore, type Settings, type TenantId } from '#platform';
import { LinkedOriginals } from './files/linked-originals.js';
import { SourceFileRepository } from './files/source-file.repository.js';
import { Readers } from './readers/readers.js';
import { SourceRepository } from './source.repository.js';
import { defaultSettings } from './sources.js';
import { SyncRepository } from './sync/sync.repository.js';

// What the command line does with sources. It has no Nest application to make the services.

/** Has this store read linked originals, as those of the programs do. */
export function linkOriginals(settings: Settings, database: Database, objects: ObjectStore): LinkedOriginals {
  const readers = new Readers(new Outbound(settings), new SecretBox(settings, objects));
  const files = new StoredFiles(database, objects);
  return new LinkedOriginals(
    database,
    files,
    new SourceRepository(database),
    new SourceFileRepository(database),
    readers,
    objects,
  );
}

/**
 * Makes a folder of this machine a source under its own name, unless it is one already, and starts a sync. Gives its id.
 * No route leads here, so no tenant can name a folder. `root` has no symbolic link in it.
 */
export async function linkLocalFolder(database: Database, tenant: TenantId, root: string): Promise<string> {
  const repository = new SourceRepository(database);
  const sources = await repository.list(tenant);
  const known = sources.find(({ location }) => location.type === 'local' && location.root === root);
  const name = folderSchema.safeParse(basename(root)).data || 'files';
  let folder = name;
  for (let number = 2; sources.some((source) => source.folder === folder); number++) folder = `${name}-${number}`;
  const source = {
    ...defaultSettings,
    folder,
    location: { type: 'local', root },
    isPublic: false,
    revalidateSeconds: 5,
    syncEverySeconds: 600,
  } as const;
  return database.transaction(async (tx) => {
    const id = known?.id ?? (await repository.insert(tx, tenant, source));
    await new SyncRepository(database).start(tx, { id, tenantId: tenant });
    return id;
  });
}
