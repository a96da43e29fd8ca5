import { Command, Option } from 'commander';
import { findFiles, importFiles, type Found, type ImportOptions, type ImportReport, type Target } from '#importer';
import { importAccount } from './import-account.js';
import { example, wholeNumber } from './options.js';
import { progressBar } from './progress.js';

/** Imports with a progress bar, and closes with what failed and why. */
export async function importWithProgress(
  target: Target,
  found: Found,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const format = 'Importing {total} files {bar} {uploaded} uploaded, {searchable} searchable, {value} finished';
  const bar = progressBar(format, 15);
  const report = await importFiles(target, found, options, ({ total, finished, uploaded, searchable }) => {
    if (bar.isActive) bar.update(finished, { uploaded, searchable });
    else bar.start(total, finished, { uploaded, searchable });
  }).finally(() => bar.stop());
  const { total, duplicates, failures, unorganized } = report;
  console.log(
    `Imported ${total - duplicates - failures.length} of ${total} files; ${duplicates} were already there; ${failures.length} failed.`,
  );
  for (const { path, reason } of [...failures, ...unorganized]) console.log(`  ${path}: ${reason}`);
  for (const note of found.notes) console.log(note);
  return report;
}

export function importCommand(): Command {
  return new Command('import')
    .description(
      'Upload folders, or copy a Cloudinary account, to any deployment. Run it again to go on from where it stopped',
    )
    .argument('<folders...>', 'folders, or one cloudinary://KEY:SECRET@CLOUD')
    .addOption(new Option('--url <url>', 'the address of the API').env('SAFELIGHT_BASE_URL').makeOptionMandatory())
    .addOption(new Option('--key <key>', 'an API key').env('SAFELIGHT_API_KEY').makeOptionMandatory())
    .option('--parallel <number>', 'uploads at once', wholeNumber(1, 64), 4)
    .option('--no-wait', 'end when everything is uploaded, without waiting for ingest')
    .addHelpText(
      'after',
      example(
        'safelight import ~/Pictures --url https://media.example.com --key "$KEY"',
        'safelight import "$CLOUDINARY_URL" --url https://media.example.com --key "$KEY"',
      ),
    )
    .action(async (folders: string[], { url, key, ...options }: ImportOptions & { url: string; key: string }) => {
      const target = { baseUrl: url, apiKey: key };
      const account = folders.find((folder) => /^(CLOUDINARY_URL=)?cloudinary:\/\//.test(folder));
      if (account && folders.length > 1) throw new Error('Import an account by itself, without folders');
      if (account) {
        process.exitCode = (await importAccount(account.replace('CLOUDINARY_URL=', ''), target, options.parallel ?? 1))
          ? 0
          : 1;
        return;
      }
      const { failures, unorganized } = await importWithProgress(target, await findFiles(folders), options);
      process.exitCode = failures.length + unorganized.length > 0 ? 1 : 0;
    });
}
