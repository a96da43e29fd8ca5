import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Facet } from '#assets';
import { sql } from '#platform';
import { blockIn, numbersIn, type Bitmap } from './bitmap.js';
import type { Block, IndexReader } from './index-reader.js';

/** The postings of one facet in one block, end to end. */
interface Column {
  values: string[];
  /** Where the numbers of each value end. */
  ends: Uint32Array;
  numbers: Uint16Array;
}

const cacheBytes = 64 * 1024 ** 2;

const sizeOf = ({ values, numbers }: Column): number =>
  values.reduce((bytes, value) => bytes + 2 * value.length + 32, 200 + numbers.byteLength);

function columnOf(postings: { value: string; numbers: Buffer }[]): Column {
  const numbers: number[] = [];
  const ends = Uint32Array.from(postings, (posting) => numbers.push(...numbersIn(posting.numbers)));
  return { values: postings.map(({ value }) => value), ends, numbers: Uint16Array.from(numbers) };
}

function addCounts(counts: Map<string, number>, { values, ends, numbers }: Column, { words }: Bitmap): void {
  let at = 0;
  for (const [place, value] of values.entries()) {
    let count = 0;
    for (const end = ends[place] ?? 0; at < end; at++) {
      const number = numbers[at] ?? 0;
      count += ((words[number >>> 5] ?? 0) >>> number) & 1;
    }
    if (count > 0) counts.set(value, (counts.get(value) ?? 0) + count);
  }
}

/** Counts a facet's values among some documents. A block's postings are kept in memory for as long as it does not change. */
@Injectable()
export class FacetCounter {
  private readonly columns = new LRUCache<string, Column>({ maxSize: cacheBytes, sizeCalculation: sizeOf });

  async count(index: IndexReader, facet: Facet, documents: Bitmap): Promise<Map<string, number>> {
    const counts = new Map<string, number>();
    for (const [at, block] of index.blocksOf(documents).entries()) {
      const column = this.columns.get(`${facet}/${block.version}`) ?? (await this.read(index, facet, block));
      addCounts(counts, column, blockIn(documents, block.block));
      if (at % 16 === 15) await setImmediate();
    }
    return counts;
  }

  private async read(index: IndexReader, facet: Facet, { block, version }: Block): Promise<Column> {
    const column = columnOf(
      await index.database.rows(sql`
        SELECT coalesce(long_term, term) AS value, numbers ${index.postings()} AND kind = ${facet} AND block = ${block} AND field = ''`),
    );
    this.columns.set(`${facet}/${version}`, column);
    return column;
  }
}
