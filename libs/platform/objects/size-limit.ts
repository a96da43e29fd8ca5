import { TooLarge } from '../errors.js';

export const fileTooLarge = (limit: number): TooLarge =>
  new TooLarge(`The file is larger than the limit of ${limit} bytes`);

/** The same chunks, until they pass the limit. None is read if the size that their sender has `declared` is past it. */
export async function* atMost(maxBytes: number, chunks: AsyncIterable<Buffer>, declared = 0): AsyncIterable<Buffer> {
  if (declared > maxBytes) throw fileTooLarge(maxBytes);
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw fileTooLarge(maxBytes);
    yield chunk;
  }
}
