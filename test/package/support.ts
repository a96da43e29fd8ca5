import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { ensureEnvironment } from '#toolchain';
import { run } from '../operator/support/tools.js';

/** The lines of each shell block of a page. */
export const commandsOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^```sh\n(.*?)\n```/gms)].map(([, block]) => block.split('\n'));

/** Runs a script as a reader would paste it, but stops at the first failure. */
export async function shell(script: string, cwd: string, env = {}) {
  const tools = await ensureEnvironment({ name: 'shell', title: 'curl and jq', conda: ['curl', 'jq'] });
  return run('bash', ['-e', '-o', 'pipefail', '-c', script], {
    cwd,
    env: { ...env, PATH: `${tools}${delimiter}${process.env.PATH}` },
  });
}

/** An answer in the manual may leave out fields, and the end of a text after `…`. */
function asMatcher(shown) {
  if (typeof shown === 'string' && shown.includes('…')) return expect.stringContaining(shown.split('…')[0]);
  if (typeof shown !== 'object' || shown === null) return shown;
  return Array.isArray(shown)
    ? shown.map(asMatcher)
    : Object.fromEntries(Object.entries(shown).map(([name, value]) => [name, asMatcher(value)]));
}

/** Runs the shell blocks of a page that follow `from`, in one shell. A JSON block is what the block before it must print. */
export async function followPage(page: string, cwd: string, env: object, from = '') {
  const text = readFileSync(page, 'utf8');
  const steps = [...text.slice(text.indexOf(from)).matchAll(/^```sh\n(.*?)\n```(?:\n\n```json\n(.*?)\n```)?/gms)];
  const printed = (await shell(steps.map(([, commands]) => commands).join("\nprintf '\\f'\n"), cwd, env)).split('\f');
  const answered = [...steps.entries()].filter(([, [, , answer]]) => answer);
  expect(answered.length).toBeGreaterThan(2);
  for (const [at, [, commands, answer]] of answered)
    expect({ commands, answer: JSON.parse(printed[at]) }).toMatchObject({ answer: asMatcher(JSON.parse(answer)) });
}
