import { delimiter } from 'node:path';
import { Command } from 'commander';
import { localEnvironments } from '#local-stack';
import { backUp, backUpAndKeep, newestBackup, restore } from '#maintenance';
import { ensureEnvironment } from '#toolchain';
import { dataFolderOf, withDataOption, withStores } from './deployment.js';
import { example, wholeNumber } from './options.js';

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
    .option('--keep <count>', 'add a dated backup to the folder, and keep only this many there', wholeNumber(1, 10_000))
    .addHelpText('after', example('safelight backup /mnt/backups/monday'))
    .action((folder: string, { keep }: { keep?: number }, command: Command) =>
      withStores(command, async (stores) => {
        await findPostgresPrograms(command);
        const [made, { objects }] = keep
          ? await backUpAndKeep(stores, folder, keep)
          : [folder, await backUp(stores, folder)];
        console.log(`Backed up the database and ${sizeOf(objects)} to ${made}`);
      }),
    );
}

export function restoreCommand(): Command {
  return withDataOption(new Command('restore'))
    .description("Load a backup into a running deployment that has no assets. Its tenants and keys become the backup's")
    .argument('<folder>', 'a backup, or a folder of dated ones, of which the newest is taken')
    .addHelpText('after', example('safelight restore /mnt/backups/monday'))
    .action((folder: string, _, command: Command) =>
      withStores(command, async (stores) => {
        await findPostgresPrograms(command);
        const manifest = await restore(stores, newestBackup(folder));
        console.log(`Restored the database and ${sizeOf(manifest.objects)}, as of ${manifest.createdAt}.`);
        console.log("Use the backup's API keys. The workers are now filling the search index.");
      }),
    );
}
