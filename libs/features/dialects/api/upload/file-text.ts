import { BadInput } from '#platform';

const maxUrlBytes = 8192;

/** What a `file` that is given as text stands for. */
export type FileText = { url: string } | { declaredType?: string; bytes: AsyncIterable<Buffer> };

/** A URL is read whole. A data URI is decoded as it comes. */
export async function readFileText(text: AsyncIterable<Buffer>): Promise<FileText> {
  const chunks = text[Symbol.asyncIterator]();
  let head = '';
  let isWhole = false;
  while (!isWhole && head.length <= maxUrlBytes) {
    const next = await chunks.next();
    if (next.done) isWhole = true;
    else head += next.value.toString('latin1');
  }
  if (isWhole && /^https?:/i.test(head)) return { url: Buffer.from(head, 'latin1').toString().trim() };
  const [start, declaredType] =
    /^data:([\w.+-]{1,100}\/[\w.+-]{1,100})?(?:;[\w-]{1,50}=[\w-]{1,100}){0,5};base64,/.exec(head) ?? [];
  if (!start)
    throw new BadInput('file must be a file with a name, an http:// or https:// address, or a data URI in base64');
  return { declaredType, bytes: fromBase64(head.slice(start.length), { [Symbol.asyncIterator]: () => chunks }) };
}

async function* fromBase64(first: string, rest: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let held = '';
  const decode = (text: string): Buffer => {
    // A `+` that was not escaped in a form has become a space.
    const digits = held + text.replaceAll(' ', '+').replace(/[\r\n=]/g, '');
    if (/[^\w+/-]/.test(digits)) throw new BadInput('The data URI is not in base64');
    const end = digits.length - (digits.length % 4);
    held = digits.slice(end);
    return Buffer.from(digits.slice(0, end), 'base64');
  };
  yield decode(first);
  for await (const chunk of rest) yield decode(chunk.toString('latin1'));
  yield Buffer.from(held, 'base64');
}
