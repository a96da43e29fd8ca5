import { Command, InvalidArgumentError } from 'commander';
import { formatCost } from '#billing';
import { Tenants, type Plan } from '#tenants';
import { withDatabase } from '../deployment.js';
import { example } from '../options.js';

/** In micro-dollars. The parser of options would make null an empty string, so `none` stays as it is. */
function dollars(text: string): number | 'none' {
  if (text === 'none') return text;
  if (/^\d{1,9}(\.\d{1,6})?$/.test(text)) return Math.round(Number(text) * 1e6);
  throw new InvalidArgumentError('It must be an amount of dollars, such as 25 or 0.5, or none.');
}

function flag(text: string): boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  throw new InvalidArgumentError('It must be true or false.');
}

export function orgCommand(): Command {
  const help = example('safelight admin org set acme --allowance 5 --cap 100 --billing-method true');
  const org = new Command('org').description("Change a tenant's plan and settings").addHelpText('after', help);
  org
    .command('set')
    .description("Change a tenant's plan and settings, and show them")
    .argument('<name>', 'an organization, or else a user with personal keys')
    .option('--allowance <usd>', 'free each month; "none" is unlimited', dollars)
    .option('--cap <usd>', 'the most that it can spend in a month, or "none"', dollars)
    .option('--user-cap <usd>', 'the same for each end user', dollars)
    .option('--billing-method <true|false>', 'whether it may go past its allowance', flag)
    .option('--strict <true|false>', 'whether every delivery URL needs a signature', flag)
    .option('--cost <true|false>', 'whether responses carry "cost"', flag)
    .addHelpText('after', help)
    .action((name: string, { cost, ...options }: Record<string, number | boolean | 'none'>, command: Command) =>
      withDatabase(command, async (database) => {
        const tenants = new Tenants(database);
        const { id } =
          (await tenants.organization(name)) ??
          (await tenants.named({ kind: 'personal', name }).catch(() => tenants.named({ kind: 'organization', name })));
        const changes = Object.entries({ ...options, showCost: cost }).map(([key, value]: [string, unknown]) => [
          key,
          value === 'none' ? null : value,
        ]);
        const tenant = await tenants.set(id, Object.fromEntries(changes) as Partial<Plan>);
        const money = (micro: number | null): string => (micro === null ? 'none' : formatCost(micro));
        console.log(
          `${name}: allowance ${money(tenant.allowance)}, cap ${money(tenant.cap)}, user cap ${money(tenant.userCap)}, billing method ${tenant.billingMethod}, strict ${tenant.strict}, cost ${tenant.showCost}`,
        );
      }),
    );
  return org;
}
