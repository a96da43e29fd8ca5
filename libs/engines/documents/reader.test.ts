import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withFolder } from '#platform';
import { workbook } from '../../../test/support/workbook.js';
import { readDocument } from './reader.js';

const read = (bytes, maxLength) =>
  withFolder(async (folder) => {
    await writeFile(join(folder, 'book.xlsx'), bytes);
    return readDocument(join(folder, 'book.xlsx'), 'xlsx', maxLength, { seconds: 60, memoryBytes: 2 * 1024 ** 3 });
  });

it('reads no more of a workbook than the text that is kept needs', async () => {
  const { text, note } = await read(
    workbook(3000, 5, (row) => 10_000 + row),
    4000,
  );
  expect([text.length > 2000, text.length < 4000, note]).toEqual([true, true, undefined]);
  expect(text).toContain('10060');
});

it('reads on past any number of empty cells', async () => {
  const sparse = workbook(3000, 5, (row, column) => (row === 2999 && column === 4 ? 'the end' : undefined));
  expect(await read(sparse, 4000)).toEqual({ text: expect.stringContaining('the end'), note: undefined });
});
