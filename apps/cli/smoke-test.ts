import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { Safelight } from '#client';
import { fetchService, packageRoot } from '#platform';
import { allScopes, ApiKeys, Tenants } from '#tenants';
import { withDatabase, withDataOption } from './deployment.js';
import { example } from './options.js';

/** Time for a pool to get a node and download its model. */
const waitSeconds = 1200;

async function tryPicture(client: Safelight, cdnUrl: string): Promise<void> {
  const picture = await openAsBlob(join(packageRoot, 'data/sample.jpg'));
  const { id } = await client.upload(picture, { name: 'sample.jpg', config: { auto_summarize: false } });
  console.log('Uploaded a picture');

  await client.ready(id, { signal: AbortSignal.timeout(waitSeconds * 1000) });
  console.log('The workers have processed it');

  const { results } = await client.search({ query: 'a face', mode: 'ai', threshold: 0 });
  if (results[0]?.id !== id) throw new Error('A search by meaning did not find the picture');
  console.log('Found it by meaning');

  const { status } = await fetchService(`${cdnUrl}/render/${id}?w=100&fmt=webp`);
  if (status !== 200) throw new Error(`The edge answered ${status} for the picture`);
  console.log('Rendered it');
}

export function smokeTestCommand(): Command {
  return withDataOption(new Command('smoke-test'))
    .description('Upload, find and render a picture, in an organization that is then erased. "helm test" runs this')
    .option('--api <url>', 'where to reach the API, if not at its public address')
    .option('--cdn <url>', 'the same for the edge')
    .addHelpText('after', example('safelight smoke-test'))
    .action(({ api, cdn }: { api?: string; cdn?: string }, command: Command) =>
      withDatabase(command, async (database, env) => {
        const tenants = new Tenants(database);
        const tenant = await tenants.ensure({ kind: 'organization', name: `smoke test ${randomUUID()}` });
        try {
          const { apiKey } = await new ApiKeys(database).issue(tenant, 'smoke test', { scopes: allScopes });
          const client = new Safelight({ baseUrl: api ?? env.SAFELIGHT_BASE_URL ?? '', apiKey });
          await tryPicture(client, cdn ?? env.SAFELIGHT_CDN_URL ?? '');
        } finally {
          await tenants.erase(tenant.id);
        }
      }),
    );
}
