import { bitmapOf, unionOf, type Bitmap } from '../keyword-index/bitmap.js';
import type { IndexReader } from '../keyword-index/index-reader.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import type { Operand, Query } from '../text/query.js';
import { mistypedFor } from '../text/spellings.js';
import { tokenize } from '../text/tokens.js';
import { having, matchesOf, type Reach } from './operand-matches.js';
import { documentsOf, sumOf, tiersOf, type Weighted } from './tiers.js';

/** The documents that match a query. */
export interface Matches {
  documents: Bitmap;
  /** Their scores, the best first. A tier may hold other documents too. */
  tiers: Weighted[];
  /** The words and phrases that they were found by. */
  clauses: Operand[][];
}

const mistypedScore = 0.5;

/** Those of the documents that have none of the operands as a whole word or phrase. */
export async function excluding(index: IndexReader, documents: Bitmap, excluded: Operand[]): Promise<Bitmap> {
  const left = documents.clone();
  for (const operand of excluded) left.difference(await having(index, operand, { among: left, whole: true }));
  return left;
}

/** Those that have an operand of each clause, by the sum of their weights. Each clause is sought only among the matches of those before it. */
export async function matchingAll(index: IndexReader, clauses: Operand[][], reach: Reach): Promise<Weighted[]> {
  let tiers = tiersOf([{ weight: 0, documents: reach.among }]);
  for (const clause of clauses) {
    const among = documentsOf(tiers);
    let ofClause: Weighted[] = [];
    for (const operand of clause)
      ofClause = tiersOf([...ofClause, ...(await matchesOf(index, operand, { ...reach, among }))]);
    tiers = sumOf(tiers, ofClause);
  }
  return tiers;
}

/** If nothing matches as it was typed, each longer word may have one mistake. */
export async function matchQuery(index: ScopedIndex, { clauses, excluded }: Query): Promise<Matches> {
  const typed = await matchTyped(index, clauses);
  const matches = typed.documents.isEmpty() ? await matchMistyped(index, clauses) : typed;
  return { ...matches, documents: await excluding(index.reader, matches.documents, excluded) };
}

async function matchTyped({ reader, candidates, filter }: ScopedIndex, clauses: Operand[][]): Promise<Matches> {
  const sums = await matchingAll(reader, clauses, { among: candidates });
  const tiers = sums.map(({ weight, documents }) => ({
    weight: clauses.length > 0 ? weight / (100 * clauses.length) : 1,
    documents,
  }));
  return { documents: await filter(documentsOf(tiers)), tiers, clauses };
}

async function matchMistyped({ reader, candidates, filter }: ScopedIndex, typed: Operand[][]): Promise<Matches> {
  const clauses: Operand[][] = [];
  let among = typed.flat().some(mistypedFor) ? candidates : bitmapOf();
  for (const clause of typed) {
    const found: Bitmap[] = [];
    const meant = [...clause];
    for (const operand of among.isEmpty() ? [] : clause) {
      found.push(await having(reader, operand, { among }));
      const pattern = mistypedFor(operand);
      if (!pattern) continue;
      const [initial = ''] = tokenize(operand.text);
      const near = await reader.wordsLike(initial, pattern);
      found.push(...near.found.values());
      meant.push(...near.words.map((text) => ({ text, isPhrase: true })));
    }
    among = unionOf(found).intersection(among);
    clauses.push(meant);
  }
  return { documents: await filter(among), tiers: [{ weight: mistypedScore, documents: among }], clauses };
}
