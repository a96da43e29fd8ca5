import { Command, InvalidArgumentError } from 'commander';
import { monthlyStatement } from '#billing';
import { listTickets } from '#tenants';
import { withDatabase } from '../deployment.js';
import { example } from '../options.js';

function month(text: string): string {
  if (/^[12]\d{3}-(0[1-9]|1[0-2])$/.test(text)) return text;
  throw new InvalidArgumentError('It must be a month, such as 2030-01.');
}

export function usageCommand(): Command {
  return new Command('usage')
    .description("Print a month's usage of every tenant, as CSV")
    .option('--month <YYYY-MM>', 'in UTC', month, new Date().toISOString().slice(0, 7))
    .addHelpText('after', example('safelight admin usage --month 2030-01 > january.csv'))
    .action((options: { month: string }, command: Command) =>
      withDatabase(
        command,
        async (database) => void process.stdout.write(await monthlyStatement(database, options.month)),
      ),
    );
}

export function ticketsCommand(): Command {
  return new Command('tickets')
    .description('List what tenants have written to support, newest first')
    .option('--json', 'print JSON')
    .addHelpText('after', example('safelight admin tickets'))
    .action(({ json }: { json?: boolean }, command: Command) =>
      withDatabase(command, async (database) => {
        const tickets = await listTickets(database);
        const text = tickets.map(
          ({ createdAt, tenant, userId, subject, headline, message }) =>
            `${createdAt.toISOString()}  ${tenant} (${userId}): ${subject}\n${headline}\n${message}\n`,
        );
        // A tenant's text must not be able to steer the terminal.
        console.log(json ? JSON.stringify(tickets) : text.join('\n').replace(/[^\P{Cc}\n]/gu, ' ') || 'No tickets');
      }),
    );
}
