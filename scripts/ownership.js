// Checks that only the library which declares a table in its `tables.ts` names that table in SQL. An import graph cannot see this.
// Run it as `npm run ownership`, or with the root of another tree as its argument.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** A released migration is never edited, so these stay where another library first created them. */
const createdElsewhere = ['asset_vector', 'picture_space', 'passage_space', 'face', 'near_duplicate', 'audit_entry'];

/** Where a statement names a table: after a keyword, and then after each comma of that list. */
const tableList =
  /\b(?:FROM|JOIN|INTO|UPDATE|USING|TABLE|TRUNCATE|LOCK|COPY) (?:ONLY )?((?:[\w."]+(?: (?:AS )?[a-z_]+)?, ?)*[\w."]+)/g;

const root = process.argv[2] ?? '.';
const files = ['apps', 'libs', 'operator']
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  .filter((path) => path.endsWith('.ts') && !/\.(test|d)\.ts$/.test(path))
  .map((path) => ts.createSourceFile(path, readFileSync(join(root, path), 'utf8'), ts.ScriptTarget.Latest, true));

/** @param {ts.SourceFile} file */
const libraryOf = ({ fileName }) =>
  /^(libs\/platform\/jobs|libs\/platform|libs\/[^/]+\/[^/]+|[^/]+)\//.exec(fileName)?.[1];

/** @param {ts.Node} node @returns {ts.Node[]} */
const descendantsOf = (node) => [node, ...node.getChildren().flatMap(descendantsOf)];

/** The keys of the objects that have the type `Tables`. @param {ts.SourceFile} file */
function tablesDeclaredIn(file) {
  if (!file.fileName.endsWith('/tables.ts')) return [];
  return descendantsOf(file)
    .filter(ts.isVariableDeclaration)
    .flatMap(({ type, initializer: value }) =>
      type?.getText() === 'Tables' && value && ts.isObjectLiteralExpression(value) ? [...value.properties] : [],
    )
    .flatMap(({ name }) => name?.getText() ?? []);
}

/** The tables that a piece of a string or a template names. @param {ts.Node} node @param {boolean} isMigration */
function tablesNamedBy(node, isMigration) {
  if (!ts.isStringLiteral(node) && !ts.isTemplateLiteralToken(node)) return [];
  const text = node.text.replace(/\s+/g, ' ').trim();
  // A migration brings the rows of all libraries to one form, so it is held only to what it creates.
  if (isMigration)
    return Array.from(text.matchAll(/CREATE TABLE (\w+)/g), ([, name = '']) => name).filter(
      (name) => !createdElsewhere.includes(name),
    );
  // A name by itself, as in sql`asset` or raw('asset'), is made to be put after a keyword elsewhere.
  if (/^(sql`\w+`|raw\(.\w+.\))$/.test(node.parent.getText())) return [text];
  const names = Array.from(text.matchAll(tableList), ([, list = '']) => list.split(/, ?/)).flat();
  return names.map((name) => name.replace(/^public\.|"| .*/g, ''));
}

/** @type {Map<string, string | undefined>} */
const owners = new Map();
const faults = [];
for (const file of files) {
  for (const table of tablesDeclaredIn(file)) {
    if (owners.has(table)) faults.push(`${file.fileName}: the table ${table} is declared by ${owners.get(table)} too`);
    else owners.set(table, libraryOf(file));
  }
}
if (owners.size === 0) faults.push('No library declares a table');

for (const file of files) {
  for (const node of descendantsOf(file)) {
    for (const table of tablesNamedBy(node, file.fileName.endsWith('migrations.ts'))) {
      const owner = owners.get(table);
      if (!owner || owner === libraryOf(file)) continue;
      const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      faults.push(`${file.fileName}:${line}: the table ${table} belongs to ${owner}. Use what that library exports`);
    }
  }
}

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
