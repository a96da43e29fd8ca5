import { Command } from 'commander';
import { example } from '../options.js';
import { embeddingCommand, moveVectorsCommand, reindexCommand } from './index-commands.js';
import { withDataOption } from '../deployment.js';
import { jobsCommand } from './jobs.js';
import { keyCommand } from './keys.js';
import { orgCommand } from './org.js';
import { ticketsCommand, usageCommand } from './reports.js';
import { reprocessCommand } from './reprocess.js';
import { signingKeyCommand } from './signing.js';

export function adminCommand(): Command {
  return withDataOption(new Command('admin'))
    .description(
      'Administer tenants: of the stack on this machine, or of the deployment that SAFELIGHT_DATABASE_URL names',
    )

    .addHelpText('after', example('safelight admin key create --org acme'))
    .addCommand(keyCommand())
    .addCommand(orgCommand())
    .addCommand(signingKeyCommand())
    .addCommand(usageCommand())
    .addCommand(ticketsCommand())
    .addCommand(jobsCommand())
    .addCommand(reprocessCommand())
    .addCommand(reindexCommand())
    .addCommand(moveVectorsCommand())
    .addCommand(embeddingCommand());
}
