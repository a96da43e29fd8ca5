/** Code imports only from its own layer and from those before it. */
const layers = ['libs/platform', 'libs/engines', 'libs/features', 'libs/tools', '(apps|operator|test)'];

/** The one library that may import each vendor package. */
const homes = {
  sharp: 'engines/imaging',
  '@imagemagick/magick-wasm': 'engines/imaging',
  'file-type': 'engines/imaging',
  officeparser: 'engines/documents',
  'pdfjs-dist': 'engines/documents',
  'onnxruntime-node': 'engines/inference',
  'exiftool-vendored': 'engines/exif',
  'exif-reader': 'engines/exif',
  minio: 'platform/objects',
  '@zilliz/milvus2-sdk-node': 'platform/vectors',
  typeorm: 'platform/database',
  bullmq: 'platform/jobs',
  ioredis: 'platform',
  clamscan: 'features/ingest',
  '@tus/server': 'features/upload',
};

const library = 'libs/platform/jobs|libs/platform|libs/[^/]+/[^/]+';
const entryPoints = [
  '^libs/(platform|platform/jobs|(engines|features|tools)/[^/]+)/(index|worker|edge|models|types)\\.ts$',
  '^libs/platform/config/folders\\.ts$',
];
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    {
      ...rule('no-cycles-between-libraries', { path: '^libs/(engines|features|tools)/[^/]+$' }, { circular: true }),
      scope: 'folder',
    },
    rule('resolvable', {}, { couldNotResolve: true }),
    rule('library-has-a-layer', { path: '^libs/', pathNot: layers.map((layer) => `^${layer}/`) }, {}),
    ...layers
      .slice(0, -1)
      .map((layer, at) =>
        rule('lower-layers-only', { path: `^${layer}/` }, { path: layers.slice(at + 1).map((above) => `^${above}/`) }),
      ),
    rule(
      'entry-points-only',
      { path: `^(${library}|apps/[^/]+|operator)/` },
      { path: '^libs/', pathNot: ['^$1/', ...entryPoints] },
    ),
    rule(
      'engines-know-no-queues-or-http',
      { path: '^libs/engines/' },
      { path: ['^libs/platform/jobs/', 'node_modules/(fastify|@nestjs)/'] },
    ),
    rule(
      'thin-api',
      { path: '^apps/api/' },
      { path: ['node_modules/(sharp|onnxruntime-node)/', '^libs/engines/av/'], reachable: true },
    ),
    // Only erasure has to know their tables.
    rule(
      'dialects-stay-at-the-rim',
      {
        path: '^libs/(platform|engines|features)/',
        pathNot: ['^libs/features/dialects/', '^libs/features/privacy/tables\\.ts$'],
      },
      { path: '^libs/features/dialects/' },
    ),
    rule(
      'console-and-client-use-only-the-api',
      { path: '^apps/(console|client)/' },
      { pathNot: ['^apps/(console|client)/', 'node_modules/'], dependencyTypesNot: ['core'] },
    ),
    rule('toolchain-needs-no-packages', { path: '^libs/tools/toolchain/' }, { path: 'node_modules/', reachable: true }),
    ...Object.entries(homes).map(([vendor, home]) =>
      rule('one-home-per-vendor', { pathNot: `^libs/${home}/` }, { path: `node_modules/${vendor}/` }),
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
