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
  return typeof header === 'string' ? tidy(parse(header).parameters.filename) : '';
}
