// For dependency-cruiser, which has to see `#library` imports lead to the sources. package.json leads them to dist/.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');

const libs = join(__dirname, '..', 'libs');
const librariesOf = (/** @type {string} */ group) =>
  readdirSync(join(libs, group)).map((name) => [`#${name}`, join(libs, group, name)]);

const alias = {
  '#platform/folders': join(libs, 'platform/config/folders.ts'),
  '#platform': join(libs, 'platform'),
  '#jobs': join(libs, 'platform/jobs'),
  ...Object.fromEntries(['engines', 'features', 'tools'].flatMap(librariesOf)),
};

module.exports = { resolve: { alias } };
