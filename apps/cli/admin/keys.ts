import { Command, InvalidArgumentError } from 'commander';
import { allScopes, ApiKeys, defaultScopes, Tenants, type Scope } from '#tenants';
import { withDatabase } from '../deployment.js';
import { example } from '../options.js';
import { forTenant, requiredTenant, tenantOf, type TenantOptions } from './tenant-options.js';

type KeyOptions = TenantOptions & { name: string; scopes?: Scope[] };

/** Gathers them from `read,upload`, and from `read upload`. */
function scopeList(text: string, earlier: Scope[] = []): Scope[] {
  const given = text.split(',').map((name) => allScopes.find((scope) => scope === name.trim()));
  if (given.includes(undefined)) throw new InvalidArgumentError(`It must list some of ${allScopes.join(', ')}.`);
  return allScopes.filter((scope) => given.includes(scope) || earlier.includes(scope));
}

export function keyCommand(): Command {
  const key = new Command('key')
    .description('Create, list and revoke API keys')
    .addHelpText('after', example('safelight admin key list'));

  forTenant(key.command('create'))
    .description('Create a key, and its organization or user if need be. The key is shown only this once')
    .option('--name <name>', 'what the key is for', 'default')
    .option('--scopes <scopes...>', `some of ${allScopes.join()} (default: ${defaultScopes.join()})`, scopeList)
    .addHelpText('after', example('safelight admin key create --org acme --name website --json'))
    .action(async (options: KeyOptions, command: Command) => {
      const owner = requiredTenant(options);
      await withDatabase(command, async (database) => {
        const tenant = await new Tenants(database).ensure(owner);
        const issued = await new ApiKeys(database).issue(tenant, options.name, options);
        const text = `API key  ${issued.apiKey}\nKey id   ${issued.keyId}\nOrg id   ${issued.orgId}`;
        console.log(options.json ? JSON.stringify(issued) : text);
      });
    });

  forTenant(key.command('list'))
    .description('List keys: all, or those of one tenant')
    .addHelpText('after', example('safelight admin key list --org acme'))
    .action((options: KeyOptions, command: Command) =>
      withDatabase(command, async (database) => {
        const keys = await new ApiKeys(database).list(tenantOf(options));
        const lines = keys.map(
          ({ keyId, prefix, kind, name, keyName, scopes, createdAt, revokedAt }) =>
            `${keyId}  ${prefix}…  ${createdAt.toISOString().slice(0, 10)}  ${revokedAt ? 'revoked' : 'active '}  ${kind} ${name}: ${keyName} (${scopes.join()})`,
        );
        console.log(options.json ? JSON.stringify(keys) : lines.join('\n') || 'No keys');
      }),
    );

  key
    .command('revoke')
    .description('Revoke a key. The next request with it is refused')
    .argument('<keyId>', 'as "key create" or "key list" printed it')
    .option('--json', 'print JSON')
    .addHelpText('after', example('safelight admin key revoke 0b5f8c1e-6f0d-4a55-9d53-7f1c2b9e4a10'))
    .action((keyId: string, { json }: KeyOptions, command: Command) =>
      withDatabase(command, async (database) => {
        await new ApiKeys(database).revoke(keyId);
        console.log(json ? JSON.stringify({ keyId, revoked: true }) : `Revoked ${keyId}`);
      }),
    );

  return key;
}
