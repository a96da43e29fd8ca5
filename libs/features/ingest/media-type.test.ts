import { BadInput } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { mediaTypeOf } from './media-type.js';

it.each([
  ['<?xml version="1.0"?>\n<!-- c --><svg xmlns="x"/>', 'text/plain', 'image/svg+xml'],
  ['\uFEFF <HTML>', 'image/png', 'text/html'],
  ['<!-- a > b -->\n<?style x?> <!-- c --><svg>', 'text/plain', 'image/svg+xml'],
  ['<!-- never closed <svg>', 'text/plain', 'text/plain'],
  ['BMW,2020\nAudi,2021', 'text/csv', 'text/csv'],
  ['%PDF-1.4\n', 'text/plain', 'application/pdf'],
  ['notes', 'application/octet-stream', 'text/plain'],
])('%j sent as %s is %s', async (text, claimed, type) => {
  expect(await mediaTypeOf(Buffer.from(text), claimed)).toBe(type);
});

it('reads UTF-16 as text, though it begins like an MPEG frame', async () => {
  expect(await mediaTypeOf(Buffer.from('\uFEFFnotes', 'utf16le'), 'application/octet-stream')).toBe('text/plain');
});

it('gives any bytes a type or a refusal', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ minLength: 1 }),
      fc.constantFrom('image/jpeg', 'text/plain'),
      async (bytes, claimed) => {
        const result = await mediaTypeOf(Buffer.from(bytes), claimed).catch((error) => error);
        expect(result instanceof BadInput || /^[\w.+-]+\/[\w.+-]+$/.test(result)).toBe(true);
      },
    ),
  ));
