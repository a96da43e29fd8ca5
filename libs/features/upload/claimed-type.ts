import { lookup } from 'mime-types';

/** What a file is said to be. Ingest replaces it with what the bytes show. */
export function claimedType(declared: string | undefined, name: string): string {
  const type = /^[\w.+-]{1,100}\/[\w.+-]{1,100}/.exec(declared ?? '')?.[0].toLowerCase();
  // These are what clients and stores send when they do not know.
  const vague = !type || /^(\w+\/octet-stream|text\/plain|application\/x-www-form-urlencoded)$/.test(type);
  return (vague ? lookup(name) || (type === 'text/plain' ? type : undefined) : type) ?? 'application/octet-stream';
}
