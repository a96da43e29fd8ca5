import { Command } from 'commander';
import { version } from '#platform';
import { adminCommand } from './admin/admin.js';
import { backupCommand, restoreCommand } from './backup.js';
import { checkUrlsCommand } from './check-urls.js';
import { doctorCommand } from './doctor.js';
import { importCommand } from './import.js';
import { migrateCommand } from './migrate.js';
import { modelsCommand } from './models.js';
import { example } from './options.js';
import { smokeTestCommand } from './smoke-test.js';
import { upCommand } from './up.js';

export const program = new Command('safelight')
  .description('A self-hosted media backend: upload a file, find it by meaning, deliver it in any shape.')
  .version(version)
  .addHelpText('after', example('safelight up ~/Pictures'))
  .addCommand(upCommand())
  .addCommand(importCommand())
  .addCommand(checkUrlsCommand())
  .addCommand(adminCommand())
  .addCommand(doctorCommand())
  .addCommand(smokeTestCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(migrateCommand())
  .addCommand(modelsCommand());
