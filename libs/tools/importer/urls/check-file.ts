import { open } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { createGunzip } from 'node:zlib';
import { parse } from 'csv-parse';
import { checkUrl, dialectOf, type Dialect, type SentUrl } from '#dialects';
import { encodingOf } from '#documents';
import { urlsIn } from './find-urls.js';

export interface Finding {
  count: number;
  /** The first URL that has it. */
  example: string;
}

export interface UrlReport {
  counts: Map<Dialect, { working: number; refused: number }>;
  /** URLs of no dialect, such as those of a site's pages. */
  others: number;
  /** By the dialect and the parameter. */
  refused: Map<string, Finding>;
  needs: Map<string, Finding>;
}

/** A log can hold any number of different faults, and nobody reads past these. */
const maxFindings = 10_000;

async function* bytesOf(path: string): AsyncIterable<Buffer> {
  await using file = await open(path);
  const bytes = file.createReadStream({ autoClose: false });
  yield* /\.gz$/i.test(path) ? bytes.compose(createGunzip()) : bytes;
}

async function* textOf(path: string): AsyncIterable<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of bytesOf(path)) {
    decoder ??= new TextDecoder(encodingOf(chunk).name);
    yield decoder.decode(chunk, { stream: true });
  }
}

async function* linesOf(path: string): AsyncIterable<string> {
  const input = Readable.from(textOf(path));
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } finally {
    input.destroy();
  }
}

async function* cellsOf(path: string, delimiter: string): AsyncIterable<string> {
  const parser = parse({ delimiter, relax_column_count: true, relax_quotes: true });
  for await (const cells of Readable.from(textOf(path)).compose(parser)) yield* cells as string[];
}

/** A table's cells, or else the file's lines. URLs hold commas too, so only a header tells what parts the cells. */
async function* entriesOf(path: string): AsyncIterable<string> {
  let delimiter: string | undefined;
  for await (const line of /\.csv(\.gz)?$/i.test(path) ? linesOf(path) : []) {
    if (urlsIn(line).length > 0) break;
    delimiter = /[,;\t]/.exec(line)?.[0] ?? delimiter;
  }
  yield* delimiter ? cellsOf(path, delimiter) : linesOf(path);
}

function note(findings: Map<string, Finding>, names: string[], { host, path, query }: SentUrl): void {
  for (const name of new Set(names)) {
    const { count = 0, example = host + path + (query && `?${query}`) } = findings.get(name) ?? {};
    if (count > 0 || findings.size < maxFindings) findings.set(name, { count: count + 1, example });
  }
}

/** Reads a file a line at a time, and makes no request. Without `given`, each URL's dialect is told from its form. */
export async function checkUrlsIn(path: string, given?: Dialect): Promise<UrlReport> {
  const report: UrlReport = { counts: new Map(), others: 0, refused: new Map(), needs: new Map() };
  for await (const entry of entriesOf(path)) {
    for (const url of urlsIn(entry)) {
      const dialect = given ?? dialectOf(url);
      if (!dialect) {
        report.others++;
        continue;
      }
      const { refused, needs } = checkUrl(dialect, url);
      const count = report.counts.get(dialect) ?? { working: 0, refused: 0 };
      count[refused.length > 0 ? 'refused' : 'working']++;
      report.counts.set(dialect, count);
      note(
        report.refused,
        refused.map((name) => `${dialect}: ${name}`),
        url,
      );
      note(report.needs, needs, url);
    }
  }
  return report;
}
