/** A library imports only from the rows above it in this list. */
const rows = [
  ['toolchain', 'client'],
  ['platform'],
  ['jobs', 'object-links', 'av', 'exif'],
  ['tenancy', 'imaging', 'inference', 'documents'],
  ['events', 'billing'],
  ['assets', 'access'],
  ['vectors', 'previews'],
  ['pipeline', 'model-serving'],
  ['faces', 'dam'],
  ['library', 'upload', 'search', 'delivery', 'streaming', 'account', 'provisioning'],
  ['ingest', 'generation', 'privacy'],
  ['agents', 'local-stack', 'importer', 'maintenance'],
];

/** The one library that may import each vendor package. */
const homes = {
  sharp: 'imaging',
  '@imagemagick/magick-wasm': 'imaging',
  officeparser: 'documents',
  'onnxruntime-node': 'inference',
  minio: 'platform',
  '@zilliz/milvus2-sdk-node': 'platform',
  typeorm: 'platform',
  'exiftool-vendored': 'exif',
  '@tus/server': 'upload',
  bullmq: 'jobs',
  ioredis: 'jobs',
};

const lib = (names) => `^libs/(${names.join('|')})/`;
const entryPoints = '^libs/[^/]+/(index|worker|edge|models|types)\\.ts$';
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('resolvable', {}, { couldNotResolve: true }),
    rule('library-has-a-row', { path: '^libs/', pathNot: lib(rows.flat()) }, {}),
    ...rows.map((row, index) =>
      rule('lower-rows-only', { path: lib(row) }, { path: lib(rows.slice(index).flat()), pathNot: '^libs/$1/' }),
    ),
    rule(
      'entry-points-only',
      { path: '^((?:libs|apps)/[^/]+|operator)/' },
      { path: '^libs/', pathNot: ['^$1/', entryPoints] },
    ),
    rule('libraries-know-no-program', { path: '^libs/' }, { path: '^(apps|operator|test)/' }),
    rule(
      'engines-know-no-features',
      { path: lib(['imaging', 'inference', 'av', 'documents', 'exif']) },
      { path: [lib(['jobs']), 'node_modules/(fastify|@nestjs)/'] },
    ),
    rule(
      'thin-api',
      { path: '^apps/api/' },
      { path: ['node_modules/(sharp|onnxruntime-node)/', lib(['av'])], reachable: true },
    ),
    rule(
      'console-uses-only-the-api',
      { path: '^apps/console/' },
      { pathNot: ['^apps/console/', lib(['client']), 'node_modules/'] },
    ),
    rule('toolchain-needs-no-packages', { path: lib(['toolchain']) }, { path: 'node_modules/' }),
    ...Object.entries(homes).map(([vendor, home]) =>
      rule('one-home-per-vendor', { pathNot: lib([home]) }, { path: `node_modules/${vendor}/` }),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsConfig: { fileName: 'tsconfig.json' },
    webpackConfig: { fileName: 'scripts/library-aliases.cjs' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
