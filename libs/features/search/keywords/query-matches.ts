import { unionOf, type Bitmap } from '../keyword-index/bitmap.js';
import type { IndexReader } from '../keyword-index/index-reader.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import type { Operand, Query } from '../text/query.js';
import { mayBeMistyped, nearSpellings } from '../text/spellings.js';
import { tokenize } from '../text/tokens.js';
import { having, matchesOf, type Reach } from './operand-matches.js';
import { sumOf, tiersOf, type Weighted } from './tiers.js';

/** The documents that match a query. */
export interface Matches {
  documents: Bitmap;
  /** The same documents, the best first. A weight is the score. */
  tiers: Weighted[];
  /** The words and phrases that they were found by. */
  operands: Operand[];
}

const mistypedScore = 0.5;

const documentsOf = (tiers: Weighted[]): Bitmap => unionOf(tiers.map(({ documents }) => documents));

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
export async function matchQuery(index: ScopedIndex, query: Query): Promise<Matches> {
  const { reader, candidates, filter } = index;
  const { clauses, excluded } = query;
  const tiers = await matchingAll(reader, clauses, { among: candidates });
  const documents = await filter(await excluding(reader, documentsOf(tiers), excluded));
  if (documents.isEmpty()) return matchMistyped(index, query);
  const scored = tiers.map(({ weight, documents: ofTier }) => ({
    weight: clauses.length > 0 ? weight / (100 * clauses.length) : 1,
    documents: ofTier.intersection(documents),
  }));
  return { documents, tiers: tiersOf(scored), operands: clauses.flat() };
}

async function matchMistyped(
  { reader, candidates, filter }: ScopedIndex,
  { clauses, excluded }: Query,
): Promise<Matches> {
  const isDoubtful = ({ text, isPhrase }: Operand): boolean => !isPhrase && mayBeMistyped(tokenize(text));
  const operands = clauses.flat();
  let among = unionOf(operands.some(isDoubtful) ? [candidates] : []);
  for (const clause of clauses) {
    const found: Bitmap[] = [];
    for (const operand of among.isEmpty() ? [] : clause) {
      found.push(await having(reader, operand, { among }));
      if (!isDoubtful(operand)) continue;
      const word = tokenize(operand.text);
      const near = await reader.wordsLike(Array.from(word)[0] ?? '', nearSpellings(word));
      found.push(...near.found.values());
      operands.push(...near.words.map((text) => ({ text, isPhrase: true })));
    }
    among = unionOf(found).intersection(among);
  }
  const documents = await filter(await excluding(reader, among, excluded));
  return { documents, tiers: tiersOf([{ weight: mistypedScore, documents }]), operands };
}
