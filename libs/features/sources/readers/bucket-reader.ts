import { unescape } from 'node:querystring';
import { EntityDecoder } from '@nodable/entities';
import aws4 from 'aws4';
import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { encodePath } from '#assets';
import { atMost, BadGateway, type Outbound, type RemoteAnswer } from '#platform';
import type { Credentials, Location } from '../source.js';
import { ask, askForRange, fileIn } from './http-file.js';
import type { OpenFile, Page, Reader, ReadOptions } from './reader.js';

const maxXmlBytes = 8 * 1024 ** 2;
const parser = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  // By itself it leaves numbered characters as they are, such as the quotes of MinIO's ETags.
  entityDecoder: new EntityDecoder(),
  isArray: (name) => name === 'Contents',
});

const listingSchema = z.object({
  ListBucketResult: z.object({
    EncodingType: z.string().optional(),
    IsTruncated: z.string(),
    NextContinuationToken: z.string().optional(),
    Contents: z
      .array(z.object({ Key: z.string(), ETag: z.string().max(500), Size: z.coerce.number().int().min(0) }))
      .default([]),
  }),
});

const tagOf = (etag: string): string => etag.replace(/^W\/|"/g, '');

async function textOf({ body }: RemoteAnswer): Promise<string> {
  return Buffer.concat(await Array.fromAsync(atMost(maxXmlBytes, body))).toString();
}

/** A page of ListObjectsV2, less the markers of folders. */
export function parseListing(xml: string, prefix: string): Page {
  // The parser would take a document that is cut short for a whole one.
  const isWhole = xml.trimEnd().endsWith('</ListBucketResult>') && !xml.includes('<!DOCTYPE');
  const listing = isWhole ? listingSchema.safeParse(parser.parse(xml)).data?.ListBucketResult : undefined;
  const isCutShort = listing?.IsTruncated === 'true';
  if (!listing || (isCutShort && !listing.NextContinuationToken))
    throw new BadGateway('The source did not answer with the listing of a bucket');
  const files = listing.Contents.flatMap(({ Key, ETag, Size }) => {
    const whole = listing.EncodingType === 'url' ? unescape(Key.replaceAll('+', ' ')) : Key;
    return whole.startsWith(prefix) && !whole.endsWith('/')
      ? { key: whole.slice(prefix.length), tag: tagOf(ETag), size: Size }
      : [];
  });
  return { files, cursor: isCutShort ? listing.NextContinuationToken : undefined };
}

/** Plain S3 in path style. It does not use our store's client, since every request must pass the guard on outbound addresses. */
export class BucketReader implements Reader {
  constructor(
    private readonly outbound: Outbound,
    private readonly location: Extract<Location, { type: 's3' }>,
    private readonly credentials?: Credentials,
  ) {}

  async read(key: string, { range, knownTag, signal }: ReadOptions = {}): Promise<OpenFile | undefined> {
    const path = `/${encodePath(this.location.prefix + key)}`;
    const condition = knownTag && { 'if-none-match': `"${knownTag}"` };
    const answer = await askForRange(range, (part) => this.get(path, { ...part, ...condition }, signal));
    if (answer.status === 304) return { ...fileIn(answer, knownTag), size: 0 };
    if (answer.status === 200 || answer.status === 206)
      return fileIn(answer, tagOf(String(answer.headers.etag)), range);
    const code = await codeIn(answer);
    // A bucket that is gone is a 404 too, and says nothing of this file.
    if (/^(NoSuchKey|KeyTooLongError|XMinioInvalidObjectName)$/.test(code)) return undefined;
    throw refusal(answer, code);
  }

  async list(cursor: string | undefined, signal: AbortSignal): Promise<Page> {
    const { prefix } = this.location;
    const query = { 'list-type': '2', 'encoding-type': 'url', prefix, ...(cursor && { 'continuation-token': cursor }) };
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const answer = await this.get(`?${pairs.join('&')}`, {}, signal);
    if (answer.status !== 200) throw refusal(answer, await codeIn(answer));
    return parseListing(await textOf(answer), prefix);
  }

  private get(rest: string, headers: Record<string, string>, signal?: AbortSignal): Promise<RemoteAnswer> {
    const { url: endpoint, bucket, region } = this.location;
    const url = new URL(endpoint + bucket + rest);
    const request = { service: 's3', region, host: url.host, path: url.pathname + url.search };
    const keys = this.credentials && { accessKeyId: this.credentials.name, secretAccessKey: this.credentials.secret };
    const signed = keys && (aws4.sign(request, keys).headers as Record<string, string>);
    return ask(this.outbound, url, { headers: { ...signed, ...headers }, signal, mayFollow: () => false });
  }
}

async function codeIn(answer: RemoteAnswer): Promise<string> {
  if (answer.status < 400) return '';
  return /<Code>(\w{1,60})<\/Code>/.exec(await textOf(answer))?.[1] ?? '';
}

function refusal({ status, close }: RemoteAnswer, code: string): BadGateway {
  close();
  const advice = status < 400 ? ". Check the bucket's url and region" : '';
  return new BadGateway(`The source answered ${status}${code && ` ${code}`}${advice}`);
}
