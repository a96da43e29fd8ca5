import { parseArgs } from 'node:util';

export interface Result {
  figures: Record<string, number>;
  ratios: Record<string, number>;
}

// Benchmarks wait behind long imports.
process.env.TEST_WAIT_SECONDS ??= '240';

const names = [
  'dialects',
  'events',
  'export',
  'fairness',
  'hls',
  'ingest',
  'list',
  'models',
  'neighbours',
  'quality',
  'render',
  'scale',
  'scaling',
  'search',
  'sources',
  'start',
  'upgrade',
  'upload',
  'video',
  'wake',
];

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, assets: { type: 'string' }, only: { type: 'string' } },
  allowPositionals: true,
});
const [name] = positionals;
if (!names.includes(name)) {
  console.error(
    `Usage: npm run -s bench -- NAME [--json] [--assets N] [--only CASE,…], where NAME is one of ${names.join(', ')}`,
  );
  process.exit(1);
}

const result: Result = await (
  await import(`./${name}.js`)
).run({ assets: values.assets ? Number(values.assets) : undefined, only: values.only?.split(',') });
const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(4)) : value);
if (values.json) console.log(JSON.stringify(result, rounded));
else for (const table of Object.values(JSON.parse(JSON.stringify(result, rounded)))) console.table(table);
process.exit(0);
