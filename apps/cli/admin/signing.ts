import { Command } from 'commander';
import { Tenants, type Tenant } from '#tenants';
import { withDatabase } from '../deployment.js';
import { example, wholeNumber } from '../options.js';
import { forTenant, requiredTenant, type TenantOptions } from './tenant-options.js';

function print({ id, signingKey }: Tenant, json?: boolean): void {
  console.log(json ? JSON.stringify({ tenant: id, signingKey }) : `Tenant       ${id}\nSigning key  ${signingKey}`);
}

export function signingKeyCommand(): Command {
  const command = new Command('signing-key')
    .description('Show or rotate the key that signs delivery URLs')
    .addHelpText('after', example('safelight admin signing-key show --org acme'));

  forTenant(command.command('show'))
    .description('Print the key, for signing URLs in your own code')
    .addHelpText('after', example('safelight admin signing-key show --org acme --json'))
    .action((options: TenantOptions, self: Command) =>
      withDatabase(self, async (database) =>
        print(await new Tenants(database).named(requiredTenant(options)), options.json),
      ),
    );

  forTenant(command.command('rotate'))
    .description('Make a new key. URLs signed with the old one work until the overlap ends')
    .option('--overlap <hours>', 'how long the old key is still accepted', wholeNumber(0, 87_600), 168)
    .addHelpText('after', example('safelight admin signing-key rotate --org acme --overlap 24'))
    .action((options: TenantOptions & { overlap: number }, self: Command) =>
      withDatabase(self, async (database) => {
        const tenants = new Tenants(database);
        const { id } = await tenants.named(requiredTenant(options));
        print(await tenants.rotateSigningKey(id, options.overlap), options.json);
      }),
    );

  return command;
}
