import { AccountImport, CloudinaryAccount, type Target } from '#importer';
import { progressBar } from './progress.js';

/** Copies an account at Cloudinary, and closes with a count of both sides. Gives whether they agree. */
export async function importAccount(address: string, target: Target, parallel: number): Promise<boolean> {
  const account = new CloudinaryAccount(address, (until) =>
    console.error(`Waiting for Cloudinary's rate limit until ${until.toISOString()}`),
  );
  const bar = progressBar('Importing: {value} files copied, {unchanged} there already, {failed} failed');
  const report = await AccountImport.run(account, target, parallel, ({ copied, unchanged, failures }) => {
    const counts = { unchanged, failed: failures.length };
    if (bar.isActive) bar.update(copied, counts);
    else bar.start(Infinity, copied, counts);
  }).finally(() => bar.stop());
  const { counts, copied, unchanged, failures, notes } = report;
  console.log(`Copied ${copied} files; ${unchanged} were already there; ${failures.length} things failed.`);
  for (const { path, reason } of failures) console.log(`  ${path}: ${reason}`);
  for (const [note, count] of notes) console.log(`Files ${note}: ${count}`);
  console.log(`\n${''.padEnd(22)} Cloudinary  Safelight`);
  for (const { kind, there, here } of counts)
    console.log(`${kind.padEnd(22)} ${String(there).padStart(10)} ${String(here).padStart(10)}`);
  return failures.length === 0 && counts.every(({ there, here }) => there === here);
}
