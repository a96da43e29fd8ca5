import { Command } from 'commander';
import { auditData, checkDependencies, type Check } from '#maintenance';
import { log } from '#platform';
import { launch } from '#toolchain';
import { withDataOption, withStores } from './deployment.js';
import { example } from './options.js';

export function doctorCommand(): Command {
  return withDataOption(new Command('doctor'))
    .description(
      'Check each service, program, model and device, and compare rows, objects and vectors. It exits with 1 if a problem is left',
    )
    .option('--repair', 'mend what can be mended')
    .option('--models', "run each model, and compare its result with the CPU's in fp32. This is always done on a GPU")
    .option('--json', 'print JSON')
    .addHelpText('after', example('safelight doctor --repair'))
    .action(({ repair = false, models = false, json }: Partial<Record<string, boolean>>, command: Command) =>
      withStores(command, async (stores) => {
        if (stores.settings.device === 'cuda' && process.env.SAFELIGHT_DEVICE !== 'cuda') {
          // A process finds CUDA's libraries only if it starts with them on its path.
          process.env.SAFELIGHT_DEVICE = 'cuda';
          await launch(process.argv.slice(1));
        }
        // Whatever would be logged is in the report.
        log.level = 'silent';
        const checks: Check[] = [];
        const report = (check: Check): void => {
          checks.push(check);
          if (!json) console.log(`${check.state.padEnd(8)} ${check.name.padEnd(36)} ${check.detail}`);
        };
        const { settings, database, objects } = stores;
        for await (const check of checkDependencies(settings, database, objects, models || settings.device === 'cuda'))
          report(check);

        const isDown = checks.some(
          ({ name, state }) => state === 'problem' && ['postgres', 'objects', 'milvus'].includes(name),
        );
        const findings = isDown ? [] : await auditData(stores, repair);
        for (const { kind, count, repaired, examples } of findings) {
          const outcome = repair ? `${repaired} repaired` : 'try --repair';
          const detail = `${count} found, ${outcome}: ${examples.join(', ')}`;
          report({ name: kind, state: repaired < count ? 'problem' : 'note', detail });
        }
        if (isDown) report({ name: 'data', state: 'note', detail: 'not compared, as a store is down' });
        else if (findings.length === 0)
          report({ name: 'data', state: 'ok', detail: 'rows, objects and vectors agree' });

        if (json) console.log(JSON.stringify({ checks, findings }));
        process.exitCode = checks.some(({ state }) => state === 'problem') ? 1 : 0;
      }),
    );
}
