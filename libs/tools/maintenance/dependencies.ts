import { Readable } from 'node:stream';
import { configuredModels, locateModel, pictureModel } from '#inference/models';
import {
  checkNotifications,
  checkRelease,
  checkValkey,
  fetchService,
  findServer,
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
    postgres: async () => {
      await database.check();
      return `release ${checkRelease('PostgreSQL', (await findServer(settings.databaseUrl)).release)}`;
    },
    notifications: () => checkNotifications(settings).then(() => 'LISTEN hears NOTIFY'),
    valkey: () => checkValkey(settings.valkeyUrl),
    objects: () => objects.checkPermissions().then((note) => (note ? { note } : 'writes, reads, lists and removes')),
    milvus: async () => {
      const index = new VectorIndex(settings);
      const asking = Promise.all([index.size(pictureModel(settings).name), index.release()]);
      const [size, release] = await asking.finally(() => index.close());
      return `release ${release}, with ${size} vectors of pictures`;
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
    tesseract: () => run('tesseract', '--version'),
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
  runsModels: boolean,
): AsyncIterable<Check> {
  const state = await readSpaceState(database, 'picture').catch(() => undefined);
  const settings = Object.assign({}, given, { embeddingModel: given.embeddingModel ?? state?.active });
  yield* runProbes({ ...services(settings, database, objects), ...programs(settings) }, 60);
  // A trial may have to download its model.
  if (runsModels) yield* runProbes((await import('./model-trials.js')).modelTrials(settings), 1800);
  else yield* runProbes(models(settings), 60);
}

async function* runProbes(probes: Record<string, Probe>, seconds: number): AsyncIterable<Check> {
  for (const [name, probe] of Object.entries(probes)) {
    yield await within(seconds * 1000, `no answer in ${seconds} s`, probe()).then(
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
