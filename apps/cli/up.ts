import { Command } from 'commander';
import { findFiles, type Found } from '#importer';
import { pictureModel } from '#inference/models';
import { clamdUrl, DataFolder, LocalStack, type Connection } from '#local-stack';
import { Database, loadSettings, messageOf, settingsSchema, type Settings, type TenantId } from '#platform';
import { defaultDataFolder } from '#platform/folders';
import { linkLocalFolder } from '#sources';
import { allScopes, ApiKeys, Tenants } from '#tenants';
import { EmbeddingSpaces } from '#vectors';
import { importWithProgress } from './import.js';
import { followSync, linkableFolder } from './link.js';
import { checkServices, migrate } from './migrate.js';
import { fetchWithProgress, withoutServices } from './models.js';
import { example, wholeNumber } from './options.js';
import { afterImport, welcome } from './welcome.js';

export function upCommand(): Command {
  return new Command('up')
    .description('Install what is missing and run everything on this machine, until Ctrl-C')
    .argument('[folders...]', 'folders to import')
    .option('--data <folder>', 'where the database and the files are kept', defaultDataFolder())
    .option('--port <number>', 'the port of the API; the edge takes the next', wholeNumber(1, 65_534), 8080)
    .option(
      '--link <folder>',
      'serve and analyse a folder where it is, with no copy. It can be repeated',
      (folder: string, earlier: string[]) => [...earlier, folder],
      [],
    )
    .addHelpText('after', example('safelight up ~/Pictures'))
    .action(up);
}

async function up(
  folders: string[],
  { data: path, port, link }: { data: string; port: number; link: string[] },
): Promise<void> {
  // Mistakes in what was typed are reported before anything is downloaded.
  pictureModel(loadSettings(withoutServices));
  const found = await findFiles(folders);
  const data = new DataFolder(path);
  const roots = link.map((folder) => linkableFolder(folder, data.root));
  const stack = await LocalStack.open(data, (message) => console.error(message));
  const wasAskedToStop = stopOnRequest(stack);
  try {
    const urls = await stack.usePort(port);
    console.error(`Starting Safelight on ${stack.data.root}…`);
    if (!clamdUrl())
      console.error('Files will not be scanned for malware: no clamd is running, and SAFELIGHT_CLAMD_URL is not set.');
    await stack.startServices();
    const settings = loadSettings(settingsSchema, { ...process.env, ...stack.settings });
    await migrate(settings, 15);
    await checkServices(settings);
    const database = new Database(settings);
    const [key, needed] = await Promise.all([
      firstKey(stack.data, database),
      new EmbeddingSpaces(settings, database).neededAtStart(),
    ]).finally(() => database.close());
    // The others are downloaded when a file first needs them.
    for (const name of needed) await fetchWithProgress(pictureModel(settings, name), settings);
    await stack.startPrograms(port);
    const connection: Connection = { ...urls, ...key, adminKey: settings.adminKey };
    if (wasAskedToStop()) return;
    stack.data.write('connection.json', connection);
    console.log(welcome(connection, stack.data));
    if (folders.length + roots.length > 0) {
      const target = { ...connection, baseUrl: `http://127.0.0.1:${port}` };
      // Whatever happens to the import, the stack goes on.
      await bringIn(settings, target, roots, folders.length > 0 ? found : undefined).catch(
        (error: unknown) => wasAskedToStop() || console.error(`The import stopped: ${messageOf(error)}`),
      );
    }
  } catch (error) {
    if (wasAskedToStop()) return;
    await stack.stop();
    throw error;
  }
}

async function bringIn(settings: Settings, target: Connection, roots: string[], found?: Found): Promise<void> {
  const database = new Database(settings);
  const tenant = target.orgId as TenantId;
  const ids = await Array.fromAsync(roots, (root) => linkLocalFolder(database, tenant, root)).finally(() =>
    database.close(),
  );
  for (const id of ids) await followSync(target, id);
  if (found) await importWithProgress(target, found);
  console.log(await afterImport(target));
}

function stopOnRequest(stack: LocalStack): () => boolean {
  let asked = false;
  const stop = (): void => {
    if (asked) return;
    asked = true;
    console.error('\nStopping…');
    void stack.stop().then(() => process.exit(0));
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  // A closed terminal must not stop us halfway through stopping.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  // The launcher passes on every signal but SIGKILL.
  const launcher = process.ppid;
  setInterval(() => {
    if (process.ppid !== launcher) stop();
  }, 250);
  return () => asked;
}

/** The same key at every start, unless it has been revoked. */
async function firstKey(data: DataFolder, database: Database): Promise<Pick<Connection, 'apiKey' | 'orgId'>> {
  const keys = new ApiKeys(database);
  const kept = data.read('secrets.json')?.apiKey ?? '';
  const owner = await keys.ownerOf(kept);
  if (owner) return { apiKey: kept, orgId: owner.orgId };
  const tenant = await new Tenants(database).ensure({ kind: 'organization', name: 'local' });
  const { apiKey, orgId } = await keys.issue(tenant, 'local', { scopes: allScopes });
  return { apiKey: data.keepSecret('apiKey', apiKey), orgId };
}
