import { unescape } from 'node:querystring';
import { encodePath } from '#assets';
import { BadGateway, type Outbound, type RemoteAnswer } from '#platform';
import type { Credentials } from '../source.js';
import { ask, askForRange, fileIn } from './http-file.js';
import type { OpenFile, Reader, ReadOptions } from './reader.js';

/** Static hosts, S3 among them, answer 403 for a file that they lack. One that is forbidden is no longer public either. */
const missingStatuses = [400, 401, 403, 404, 410, 414, 451];

/** Some servers decode a path twice, fold wide characters, take a backslash for a slash, or drop what follows a semicolon. */
function mayClimb(encoded: string): boolean {
  const loosest = unescape(unescape(unescape(encoded))).normalize('NFKC');
  return /(^|[/\\])\.\.([/\\;?#\s\0]|$)/.test(loosest);
}

/** As a browser would send it, since not every server decodes these signs. A plus stays encoded, or S3 would take it for a space. */
const spell = (key: string): string => encodePath(key).replace(/%(24|26|2C|3A|3D|40)/g, decodeURIComponent);

export function isUnder(base: URL, url: URL): boolean {
  return url.origin === base.origin && url.pathname.startsWith(base.pathname) && !mayClimb(url.pathname);
}

function tagOf({ headers: { etag, 'last-modified': modified } }: RemoteAnswer): string | undefined {
  if (typeof etag === 'string') return `etag:${etag.slice(0, 500)}`;
  return typeof modified === 'string' ? `date:${modified.slice(0, 100)}` : undefined;
}

function conditionOf(knownTag = ''): Record<string, string> {
  if (knownTag.startsWith('etag:')) return { 'if-none-match': knownTag.slice(5) };
  return knownTag.startsWith('date:') ? { 'if-modified-since': knownTag.slice(5) } : {};
}

/** Many sites answer any path with their front page, and a folder's with an index. */
const isStandIn = ({ headers }: RemoteAnswer, key: string): boolean =>
  /^text\/html/i.test(String(headers['content-type'])) && !/\.html?$/i.test(key);

export class WebReader implements Reader {
  private readonly base: URL;
  private readonly login: Record<string, string>;

  constructor(
    private readonly outbound: Outbound,
    url: string,
    credentials?: Credentials,
  ) {
    this.base = new URL(url);
    const pair = credentials && Buffer.from(`${credentials.name}:${credentials.secret}`).toString('base64');
    this.login = pair ? { authorization: `Basic ${pair}` } : {};
  }

  async read(key: string, { range, knownTag, isGuess, signal }: ReadOptions = {}): Promise<OpenFile | undefined> {
    const url = new URL(this.base.href + spell(key));
    const mayFollow = (target: URL): boolean => isUnder(this.base, target);
    if (!mayFollow(url)) return undefined;
    const headers = { ...this.login, ...conditionOf(knownTag) };
    const answer = await askForRange(range, (part) =>
      ask(this.outbound, url, { headers: { ...headers, ...part }, signal, mayFollow }),
    );

    const { status } = answer;
    if (status === 304 && knownTag) return { ...fileIn(answer, knownTag), size: 0 };
    const hasBody = status === 200 || (status === 206 && range !== undefined);
    if (hasBody && !isStandIn(answer, key)) return fileIn(answer, tagOf(answer), range);
    answer.close();
    // Of a file that it had, this may as well be a page that says that the site is down.
    if (hasBody && !isGuess) throw new BadGateway('The source answered with a web page in place of the file');
    // Where we have logged in, a 401 says that the password is wrong, and nothing of the file.
    const isLockedOut = status === 401 && 'authorization' in this.login;
    if (hasBody || (missingStatuses.includes(status) && !isLockedOut)) return undefined;
    throw new BadGateway(
      status < 400 && status > 300
        ? 'The source redirects to outside of its own address'
        : `The source answered ${status}`,
    );
  }
}
