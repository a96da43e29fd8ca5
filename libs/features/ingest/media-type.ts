import { encodingOf } from '#documents';
import { sniff } from '#imaging/types';
import { BadInput, UnsupportedType } from '#platform';

/** How much of a file's start is enough to tell its type. */
export const headBytes = 256 * 1024;

/** Formats that always begin with a signature: a file that claims one and lacks it is damaged. */
const signed = /^(image\/(jpe?g|png|gif|webp|avif|hei[cf]|tiff|bmp|svg\+xml)|application\/pdf)$/;

/** No text begins as these do. */
const unmistakable = /^(image\/(jpeg|png|webp|avif|hei[cf])|video\/(mp4|quicktime))$/;

/** Wrappers whose first bytes may not show what they hold. */
const containers = /^application\/(zip|x-cfb)$/;

/** A file's type, from its first bytes. What it was claimed to be counts only where the bytes cannot tell. */
export async function mediaTypeOf(head: Buffer, claimed: string): Promise<string> {
  const found = await sniff(head);
  const text = unmistakable.test(found ?? '') ? undefined : asText(head);
  if (text !== undefined) {
    const markup = afterProlog(text);
    if (/^<(!doctype\s+svg|(\w+:)?svg)[\s>]/i.test(markup)) return 'image/svg+xml';
    if (/^<(!doctype\s+html|html|head|body|script)[\s>]/i.test(markup)) return 'text/html';
    const [headers = ''] = text.split(/\n\r?\n/, 1);
    if (/^[\w-]+: /.test(headers) && /^From: /m.test(headers) && /^(Message-ID|MIME-Version): /im.test(headers))
      return 'message/rfc822';
  }
  // Some signatures are two or three letters, with which a text may begin: "BMW…" is no bitmap.
  if (found && (text === undefined || /^(text\/|application\/(pdf|rtf|xml|postscript|eps))/.test(found))) {
    return containers.test(found) && /^application\/(vnd\.|msword|epub)/.test(claimed)
      ? claimed
      : found.replace('/apng', '/png');
  }
  if (signed.test(claimed)) {
    throw new BadInput(`The file was sent as ${claimed}, but its bytes are damaged or of no known format`);
  }
  if (text === undefined) return claimed;
  return /^(application\/octet-stream|image\/|video\/|audio\/)/.test(claimed) ? 'text/plain' : claimed;
}

/** What follows the declarations and comments with which markup may begin. */
function afterProlog(text: string): string {
  const item = /\s*(?:<\?[^>]*>|<!--.*?-->)/sy;
  let end = 0;
  while (item.test(text)) end = item.lastIndex;
  return text.slice(end).trimStart();
}

/** How much of a file's start holds its signature, if it has one. */
export const signatureBytes = 4096;

export const hasSignature = async (head: Buffer): Promise<boolean> =>
  !/^(application\/octet-stream|text\/plain)$/.test(await mediaTypeOf(head, 'application/octet-stream'));

function asText(head: Buffer): string | undefined {
  const text = new TextDecoder(encodingOf(head.subarray(0, 4096)).name).decode(head);
  // eslint-disable-next-line no-control-regex -- these are the characters that text does not have
  return /[\0-\x08\x0e-\x19\x1c-\x1f]/.test(text) ? undefined : text;
}

/** As `mediaTypeOf`, where a claim must earn nothing: it can only say which kind of text, or that a container holds just sound. */
export async function provenTypeOf(head: Buffer, claimed: string): Promise<string> {
  const found = await mediaTypeOf(head, 'application/octet-stream');
  if (found === 'text/plain') return /^(text\/|application\/json$)/.test(claimed) ? claimed : found;
  return claimed === found.replace(/^video/, 'audio') ? claimed : found;
}

export function assertAllowed(type: string, types?: string[]): void {
  if (types && !types.some((allowed) => type.startsWith(allowed.replace(/\*$/, ''))))
    throw new UnsupportedType(`The file is ${type}, and the upload preset allows only ${types.join(', ')}`);
}
