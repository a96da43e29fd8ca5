// Writes the files that are made from the code. With --check it writes nothing, and fails if one is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { settingsSchema, settingsTable } from '#platform';
import openapiTS, { astToString } from 'openapi-typescript';
import { stringify } from 'yaml';
import { renderReference } from './render-reference.js';

/** @param {string} module */
const compiled = (module) => new URL(`../dist/${module}.js`, import.meta.url).href;
/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

const { customResourceDefinition } = await import(compiled('operator/src/resource/crd'));
const { dashboards } = await import(compiled('charts/dashboards'));
const { valuesSchema } = await import(compiled('charts/values-schema'));

const { describeApi } = await import(compiled('apps/api/describe'));

const api = astToString(await openapiTS(await describeApi(), { defaultNonNullable: false, emptyObjectsUnknown: true }));
const crd = `# Written by "npm run generate" from operator/src/resource.\n${stringify(customResourceDefinition(), { aliasDuplicateObjects: false, version: '1.1' })}`;

const files = {
  'crds/mediapipelines.yaml': crd,
  'charts/safelight/crds/mediapipelines.yaml': crd,
  'charts/safelight/values.schema.json': json(valuesSchema),
  ...Object.fromEntries(
    Object.entries(dashboards).map(([name, board]) => [`charts/safelight/dashboards/${name}.json`, json(board)]),
  ),
  'apps/client/schema.d.ts': `// Written by "npm run generate" from the OpenAPI document.\n${api}`,
  'docs/rendering.md': renderReference,
  'docs/settings.md': `# Settings

Every program checks these variables at start, and names each one that is wrong. \`npm start\` fills in the required
ones. \`npm run generate\` writes this page from the schema.

${settingsTable(settingsSchema)}
`,
};

for (const [path, content] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date: run "npm run generate"`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
