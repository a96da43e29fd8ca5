import { join } from 'node:path';
import { Command } from 'commander';
import { configuredModels, fetchModel, type Model } from '#inference/models';
import { loadSettings, messageOf, settingsSchema, type Settings } from '#platform';
import { example } from './options.js';
import { progressBar } from './progress.js';

/** The settings, less those of the services, which a command may have to read before they exist. */
const services = { databaseUrl: true, valkeyUrl: true, s3Url: true, milvusUrl: true } as const;
export const withoutServices = settingsSchema.omit(services);

export async function fetchWithProgress(
  model: Model,
  { cache, models }: Pick<Settings, 'cache' | 'models'>,
): Promise<void> {
  const bar = progressBar(`Downloading ${model.name} {bar} {value}/{total} MB`);
  await fetchModel(model, { cache, models }, (done, total) => {
    if (!bar.isActive) bar.start(Math.round(total / 1e6), 0);
    bar.update(Math.round(done / 1e6));
  }).finally(() => bar.stop());
}

export function modelsCommand(): Command {
  return new Command('models')
    .description('Download every configured model into the cache, and print a folder for SAFELIGHT_MODELS')
    .addHelpText('after', example('cp -r "$(safelight models)" /mnt/offline-models'))
    .action(async () => {
      const settings = loadSettings(withoutServices);
      for (const model of configuredModels(settings)) {
        await fetchWithProgress(model, { cache: settings.cache }).catch((error: unknown) => {
          console.error(`error: ${messageOf(error)}`);
          process.exitCode = 1;
        });
      }
      console.log(join(settings.cache, 'models'));
    });
}
