import { isUtf8 } from 'node:buffer';
import { unescape } from 'node:querystring';
import { parse } from 'content-disposition';

const tidy = (name = ''): string =>
  name
    .replace(/\p{Cc}/gu, '')
    .slice(0, 1024)
    .toWellFormed();

export function nameInUrl({ pathname, hostname }: URL): string {
  return tidy(unescape(pathname.split('/').findLast(Boolean) ?? '')) || hostname;
}

/** Empty if the header names no file. */
export function nameInDisposition(header: string | string[] | undefined): string {
  if (typeof header !== 'string') return '';
  // The standard has Latin-1 here. Many servers write UTF-8, and browsers read it.
  const bytes = Buffer.from(header, 'latin1');
  return tidy(parse(isUtf8(bytes) ? bytes.toString() : header).parameters.filename);
}
