import { Command, Option } from 'commander';
import { stageNames } from '#ingest';
import { priorities, writeJob } from '#jobs';
import { sql, type TenantId } from '#platform';
import { tenantDirectory } from '#tenants';
import { withDatabase } from '../deployment.js';
import { example } from '../options.js';

interface Options {
  org?: string;
  stages?: string[];
  force?: boolean;
}

export function reprocessCommand(): Command {
  return new Command('reprocess')
    .description('Make again, in the background and free of charge, the results of an older model or version')
    .option('--org <name>', 'only this organization')
    .addOption(
      new Option('--stages <names...>', 'only these stages, and those that use their results').choices(stageNames),
    )
    .option('--force', 'also results that are up to date, or whose model is not known. It needs --stages')
    .addHelpText(
      'after',
      example('safelight admin reprocess', 'safelight admin reprocess --org acme --stages summarize --force'),
    )
    .action(async ({ org, stages, force }: Options, command: Command) => {
      if (force && !stages) throw new Error('--force needs --stages, to say what to make again');
      await withDatabase(command, async (database) => {
        const tenants = await database.rows<{ id: TenantId }>(
          sql`SELECT id FROM ${tenantDirectory} WHERE ${org === undefined ? sql`true` : sql`kind = 'organization' AND name = ${org}`}`,
        );
        if (org !== undefined && tenants.length === 0) throw new Error(`There is no organization named ${org}`);
        const payload = { afterId: '00000000-0000-0000-0000-000000000000', stages, force };
        await database.transaction(async (tx) => {
          for (const { id } of tenants)
            await writeJob(tx, id, { name: 'assets.reprocess', payload, rank: { priority: priorities.background } });
        });
        console.log(
          `The workers are looking through ${tenants.length === 1 ? 'one tenant' : `${tenants.length} tenants`}. "admin jobs list --open" shows what is left.`,
        );
      });
    });
}
