import { readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BadInput, Unavailable } from './errors.js';
import { blameFile, sortFailure } from './faults.js';
import { runTool, ToolFailed } from './runtime/tools.js';

const failureOf = (work) =>
  work.then(
    () => Promise.reject(new Error('it did not fail')),
    (error) => error,
  );
const shell = (script, options = {}) => failureOf(runTool('sh', ['-c', script], { seconds: 10, ...options }));
const blamed = (error) => failureOf(blameFile(error, 'The file is damaged'));

it('waits for a full disk or a missing temporary folder, and never blames the file for those', async () => {
  for (const error of [
    await failureOf(writeFile('/dev/full', 'x')),
    await failureOf(readFile(join(tmpdir(), 'safelight-gone'))),
  ])
    expect([sortFailure(error), await blamed(error)]).toEqual([expect.any(Unavailable), expect.any(Unavailable)]);
});

it('goes by what has happened, and not by what a file makes its decoder say', async () => {
  const lying = await shell('echo "ENOSPC: No space left on device" >&2; exit 1');
  expect([sortFailure(lying), await blamed(lying)]).toEqual([expect.any(ToolFailed), expect.any(BadInput)]);
});

it('blames the file for a decoder that crashes, and not for one that is killed', async () =>
  expect([await blamed(await shell('kill -SEGV $$')), await blamed(await shell('kill -KILL $$'))]).toEqual([
    expect.any(BadInput),
    expect.any(ToolFailed),
  ]));

it.each([0, 1])('trusts no program that ends with %d while its folder cannot be written', async (status) =>
  expect(await shell(`exit ${status}`, { writesTo: '/dev/full' })).toBeInstanceOf(Unavailable),
);
