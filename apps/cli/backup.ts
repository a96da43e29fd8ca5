import { delimiter } from 'node:path';
import { Command } from 'commander';
import { localEnvironments } from '#local-stack';
import { backUp, restore } from '#maintenance';
import { ensureEnvironment } from '#toolchain';
import { dataFolderOf, withDataOption, withStores } from './deployment.js';
import { example } from './options.js';

const sizeOf = ({ count, bytes }: { count: number; bytes: number }): string =>
  `${count} objects (${(bytes / 1e6).toFixed(1)} MB)`;

/** The image has pg_dump, pg_restore and psql on its path. On one machine they come with PostgreSQL. */
async function findPostgresPrograms(command: Command): Promise<void> {
  if (dataFolderOf(command))
    process.env.PATH = [await ensureEnvironment(localEnvironments.stores), process.env.PATH].join(delimiter);
}

export function backupCommand(): Command {
  return withDataOption(new Command('backup'))
    .description(
      'Copy the database and the files into a new folder, while the service runs. The copy holds every secret',
    )
    .argument('<folder>')
    .addHelpText('after', example('safelight backup /mnt/backups/monday'))
    .action((folder: string, _, command: Command) =>
      withStores(command, async (stores) => {
        await findPostgresPrograms(command);
        console.log(`Backed up the database and ${sizeOf((await backUp(stores, folder)).objects)} to ${folder}`);
      }),
    );
}

export function restoreCommand(): Command {
  return withDataOption(new Command('restore'))
    .description("Load a backup into a running deployment that has no assets. Its tenants and keys become the backup's")
    .argument('<folder>')
    .addHelpText('after', example('safelight restore /mnt/backups/monday'))
    .action((folder: string, _, command: Command) =>
      withStores(command, async (stores) => {
        await findPostgresPrograms(command);
        const manifest = await restore(stores, folder);
        console.log(`Restored the database and ${sizeOf(manifest.objects)}, as of ${manifest.createdAt}.`);
        console.log("Use the backup's API keys. The workers are now filling the search index.");
      }),
    );
}
