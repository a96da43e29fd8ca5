import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { configuredModels, locateModel, pictureModel } from '#inference/models';
import {
  checkNotifications,
  checkValkey,
  fetchService,
  messageOf,
  runTool,
  VectorIndex,
  within,
  type Database,
  type ObjectStore,
  type Settings,
} from '#platform';
import { readSpaceState } from '#vectors';

export interface Check {
  name: string;
  /** A note is of something optional that is absent. */
  state: 'ok' | 'note' | 'problem';
  detail: string;
}

type Probe = () => Promise<string | { note: string }>;

function services(settings: Settings, database: Database, objects: ObjectStore): Record<string, Probe> {
  const { clamdUrl, generationUrl, generationKey, summaryUrl, summaryKey } = settings;
  const server = async (url: string, key?: string): Promise<string> => {
    const { status } = await fetchService(`${url}/models`, { headers: key ? { authorization: `Bearer ${key}` } : {} });
    if (status === 401 || status === 403 || status >= 500) throw new Error(`it answers ${status}`);
    return 'answers';
  };
  return {
    postgres: () => database.check().then(() => 'answers'),
    notifications: () => checkNotifications(settings).then(() => 'LISTEN hears NOTIFY'),
    valkey: () => checkValkey(settings.valkeyUrl),
    objects: async () => {
      const key = `doctor/${randomUUID()}`;
      await objects.put(key, Buffer.from(key));
      await objects.read(key).finally(() => objects.remove([key]));
      return 'writes, reads and removes';
    },
    milvus: async () => {
      const index = new VectorIndex(settings);
      return `${await index.size(pictureModel(settings).name).finally(() => index.close())} vectors of pictures`;
    },
    clamd: async () => {
      if (!clamdUrl) return { note: 'not configured, so files are not scanned' };
      await (await import('#ingest/worker')).scanWithClamd(clamdUrl, Readable.from([Buffer.from('harmless')]));
      return 'scans';
    },
    'image provider': async () =>
      generationUrl
        ? server(generationUrl, generationKey)
        : { note: 'not configured, so generative requests answer 503' },
    ...(summaryUrl && { 'summary server': () => server(summaryUrl, summaryKey) }),
  };
}

function programs({ libreoffice }: Settings): Record<string, Probe> {
  const run = async (program: string, ...args: string[]): Promise<string> => {
    const output = String(await runTool(program, args, { seconds: 20 })).trim();
    return output.split(/\n| Copyright/, 1)[0] || 'runs';
  };
  return {
    ffmpeg: () => run('ffmpeg', '-version'),
    ffprobe: () => run('ffprobe', '-version'),
    poppler: () => run('pdftoppm', '-v'),
    perl: () => run('perl', '-e', 'print $^V'),
    libreoffice: () =>
      run(libreoffice, '--version').catch((error: unknown) => ({
        note: `${messageOf(error)}, so office files have no pages`,
      })),
  };
}

function models(settings: Settings): Record<string, Probe> {
  const main = pictureModel(settings);
  const absent = { note: 'not here yet. It is downloaded at its first use, or by "safelight models"' };
  return {
    ...Object.fromEntries(
      configuredModels(settings).map((model) => [
        model.name,
        () => Promise.resolve(locateModel(model, settings) ?? absent),
      ]),
    ),
    device: async () => {
      if (!locateModel(main, settings))
        return { note: `${settings.device} cannot be tried until ${main.name} is here` };
      const encoder = await (await import('#inference')).ImageTextEncoder.forText(main, settings);
      await encoder.encode('a test').finally(() => encoder.close());
      return `ran ${main.name} on ${settings.device}`;
    },
  };
}

/** Uses each service, program and device once, and looks for each model, as this process sees them. */
export async function* checkDependencies(
  given: Settings,
  database: Database,
  objects: ObjectStore,
): AsyncIterable<Check> {
  const state = await readSpaceState(database, 'picture').catch(() => undefined);
  const settings = Object.assign({}, given, { embeddingModel: given.embeddingModel ?? state?.active });
  const probes = { ...services(settings, database, objects), ...programs(settings), ...models(settings) };
  for (const [name, probe] of Object.entries(probes)) {
    yield await within(60_000, 'no answer in 60 s', probe()).then(
      (found): Check =>
        typeof found === 'string' ? { name, state: 'ok', detail: found } : { name, state: 'note', detail: found.note },
      (error: unknown): Check => ({
        name,
        state: 'problem',
        detail: [error, (error as Error).cause].filter(Boolean).map(messageOf).join(': '),
      }),
    );
  }
}
