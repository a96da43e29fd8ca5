import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The shell blocks under a heading of the manual. */
export function commandsUnder(page: string, heading: string) {
  const sections = readFileSync(`docs/${page}.md`, 'utf8').split(/^##+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  assert.ok(section, `${page} has no section ${heading}`);
  return Array.from(section.matchAll(/```sh\n(.*?)```/gs), ([, block]) => block);
}
