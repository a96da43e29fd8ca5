import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { textOf } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { parseContentRange } from './chunks.js';
import { readFileText } from './file-text.js';
import { publicIdFor } from './upload-params.js';

const inPieces = (text, length) => Readable.from(text.match(new RegExp(`.{1,${length}}`, 'gs')).map(Buffer.from));

it('decodes any data URI, however it is cut', () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 40 }), fc.integer({ min: 1, max: 999 }), async (tail, length) => {
      const bytes = Buffer.concat([Buffer.alloc(6140, 251), tail]);
      const file = await readFileText(inPieces(`data:image/png;base64,${bytes.toString('base64')}`, 50 + length));
      expect([file.declaredType, (await buffer(file.bytes)).equals(bytes)]).toEqual(['image/png', true]);
    }),
  ));

it.each(['/etc/hostname', 'ftp://a.example/a', 'data:text/plain,a', 'data:;base64,a*b'])(
  'refuses %s as a file',
  (text) =>
    expect(readFileText(inPieces(text, 9)).then(({ bytes }) => buffer(bytes))).rejects.toMatchObject({ status: 400 }),
);

it('reads a range only if it lies within its file', () =>
  fc.assert(
    fc.property(fc.nat(9), fc.nat(9), fc.integer({ min: -1, max: 9 }), (start, last, total) => {
      const read = () => parseContentRange(`bytes ${start}-${last}/${total}`);
      if (start > last || (total >= 0 && last >= total)) expect(read).toThrow(/Content-Range/);
      else expect(read()).toEqual({ start, size: last - start + 1, total: total < 0 ? undefined : total });
    }),
  ));

it("makes a public id in its folder of any file's name", () =>
  fc.assert(
    fc.property(textOf(['a', '.', '..', '/', '\\', ' ', 'é', '.txt', '~image-upload']), fc.boolean(), (name, isRaw) => {
      const params = { folder: 'in', use_filename: true, unique_filename: false };
      expect(publicIdFor(params, name, isRaw)).toMatch(/^in\/(?!\.+$)[^/\s]+$/);
    }),
    { numRuns: 1000 },
  ));
