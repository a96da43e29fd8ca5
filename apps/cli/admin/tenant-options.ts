import { Option, type Command } from 'commander';
import type { TenantName } from '#tenants';

export interface TenantOptions {
  org?: string;
  user?: string;
  json?: boolean;
}

export function forTenant(command: Command): Command {
  return command
    .addOption(new Option('--org <name>', 'an organization').conflicts('user'))
    .option('--user <name>', 'a user with personal keys')
    .option('--json', 'print JSON');
}

export function tenantOf({ org, user }: TenantOptions): TenantName | undefined {
  if (org !== undefined) return { kind: 'organization', name: org };
  return user === undefined ? undefined : { kind: 'personal', name: user };
}

export function requiredTenant(options: TenantOptions): TenantName {
  const tenant = tenantOf(options);
  if (!tenant) throw new Error('Say which tenant, with --org NAME or --user NAME');
  return tenant;
}
