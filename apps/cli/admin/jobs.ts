import { Command } from 'commander';
import { listJobs, retryJobs } from '#maintenance';
import { withDatabase } from '../deployment.js';
import { example, wholeNumber } from '../options.js';

export function jobsCommand(): Command {
  const jobs = new Command('jobs')
    .description('List and retry jobs that have failed')
    .addHelpText('after', example('safelight admin jobs list'));

  jobs
    .command('list', { isDefault: true })
    .description('List jobs that have failed in the last 30 days, newest first')
    .option('--open', 'list those that are waiting or running instead, with what holds them up')
    .option('--limit <number>', 'the most to list', wholeNumber(1, 100_000), 100)
    .option('--json', 'print JSON')
    .addHelpText('after', example('safelight admin jobs list --open'))
    .action(({ open, limit, json }: { open?: boolean; limit: number; json?: boolean }, command: Command) =>
      withDatabase(command, async (database) => {
        const listed = await listJobs(database, !open, limit);
        const lines = listed.map(({ id, tenant, name, assetId, tries, error }) =>
          // An error may quote a tenant's text, which must not be able to steer the terminal.
          [id, tenant, name, assetId, `${tries} tries`, error]
            .filter(Boolean)
            .join('  ')
            .replace(/\p{Cc}/gu, ' '),
        );
        console.log(json ? JSON.stringify(listed) : lines.join('\n') || `No ${open ? 'open' : 'failed'} jobs`);
      }),
    );

  jobs
    .command('retry')
    .description('Run failed jobs again. An ingest stage goes on with those that it held up, at no second charge')
    .argument(
      '[ids...]',
      'as "jobs list" shows them',
      (id: string, ids: number[]) => [...ids, wholeNumber(1, 2 ** 53)(id)],
      [],
    )
    .option('--all', 'every failed job')
    .addHelpText('after', example('safelight admin jobs retry --all'))
    .action(async (ids: number[], { all }: { all?: boolean }, command: Command) => {
      if (!all && ids.length === 0) throw new Error('Name the jobs by their ids, or give --all');
      await withDatabase(command, async (database) => {
        const retried = await retryJobs(database, all ? 'all' : ids);
        console.log(`Queued ${retried.length} again`);
        const left = ids.filter((id) => !retried.includes(id));
        if (left.length > 0)
          throw new Error(`Not failed, or generative and so for its caller to ask for again: ${left.join(', ')}`);
      });
    });
  return jobs;
}
