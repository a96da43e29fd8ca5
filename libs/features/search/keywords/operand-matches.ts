import { bitmapOf, type Bitmap } from '../keyword-index/bitmap.js';
import type { WordField } from '../keyword-index/document.js';
import type { Found, IndexReader } from '../keyword-index/index-reader.js';
import { lookupsFor, lookupsInName } from '../keyword-index/terms.js';
import { fold } from '../text/fold.js';
import type { Operand } from '../text/query.js';
import { spellingsOf, type Spelling } from '../text/spellings.js';
import { patternOf } from '../text/tokens.js';
import { documentsOf, type Weighted } from './tiers.js';

/** In hundredths. What the tenant wrote ranks above what a model found, and that above the text. */
const weights: Record<WordField, { whole: number; part: number }> = {
  own: { whole: 100, part: 70 },
  captions: { whole: 90, part: 70 },
  place: { whole: 85, part: 70 },
  labels: { whole: 85, part: 70 },
  summary: { whole: 60, part: 55 },
  text: { whole: 60, part: 55 },
};
const inNameWeight = 70;
const inflectionCost = 2;
/** A longer phrase is looked up by this many of its terms, and then read. */
const maxLookups = 8;

const wordFields = Object.keys(weights) as WordField[];
/** A search by meaning leaves labels out, since they come from the same vectors. */
export const statedFields = wordFields.filter((field) => field !== 'labels');

export interface Reach {
  /** Only these documents are wanted. */
  among: Bitmap;
  /** A word does not match a part of a longer one. */
  whole?: boolean;
  fields?: WordField[];
}

const commonTo = (among: Bitmap, found: Found[], field: string): Bitmap =>
  found.reduce((common, fields) => common.intersection(fields.get(field) ?? bitmapOf()), among.clone());

/** The documents that have a word or a phrase, with a weight for each way of having it. */
export async function matchesOf(index: IndexReader, operand: Operand, reach: Reach): Promise<Weighted[]> {
  const { among, whole = operand.isPhrase, fields = wordFields } = reach;
  if (among.isEmpty()) return [];
  // The joined spelling of a hyphenated word is the one that needs no reading, so it goes first.
  const plans = spellingsOf(operand, { whole })
    .sort((a, b) => a.tokens.length - b.tokens.length)
    .map(planOf);
  const part = fold(operand.text);
  const inName = whole || !part ? undefined : lookupsInName(part);
  const groups = [
    inName?.lookups.slice(0, maxLookups) ?? [],
    ...plans.flatMap(({ lookups, asWhole }) => [lookups, asWhole]),
  ];
  const found = await index.lookUp(groups.flat());
  const [grams = [], ...ofPlans] = groups.map(({ length }) => found.splice(0, length));

  const matches: Weighted[] = [];
  for (const field of fields) {
    const settled = bitmapOf();
    for (const [at, { spelling, isExact }] of plans.entries()) {
      const [terms = [], wholeTerms = []] = ofPlans.slice(2 * at);
      if (!terms.every((one) => one.has(field))) continue;
      const candidates = commonTo(among, terms, field);
      const documents = isExact
        ? candidates
        : await index.matchingPattern(candidates.difference(settled), field, patternOf(spelling.tokens, spelling));
      const cost = spelling.isInflected ? inflectionCost : 0;
      matches.push(
        { weight: weights[field].whole - cost, documents: commonTo(documents, wholeTerms, field) },
        { weight: weights[field].part - cost, documents },
      );
      settled.union(documents);
    }
  }
  if (!inName) return matches;
  const better = documentsOf(matches.filter(({ weight }) => weight >= inNameWeight));
  const candidates = commonTo(among, grams, 'name').difference(better);
  return [
    ...matches,
    { weight: inNameWeight, documents: inName.isExact ? candidates : await index.withNameContaining(candidates, part) },
  ];
}

/** The same without the weights. */
export async function having(index: IndexReader, operand: Operand, reach: Reach): Promise<Bitmap> {
  return documentsOf(await matchesOf(index, operand, reach));
}

/** The documents that have every operand. Each is sought only among those that have the ones before it. */
export async function havingAll(index: IndexReader, operands: Operand[], reach: Reach): Promise<Bitmap> {
  let { among } = reach;
  for (const operand of operands) among = await having(index, operand, { ...reach, among });
  return among;
}

interface Plan extends ReturnType<typeof lookupsFor> {
  spelling: Spelling;
  /** What a match has besides, if its last word is whole. */
  asWhole: Plan['lookups'];
}

function planOf(spelling: Spelling): Plan {
  const { tokens, isPrefix } = spelling;
  const each = tokens.map((token, at) => lookupsFor(token, isPrefix && at === tokens.length - 1));
  const longestFirst = each.flatMap(({ lookups }) => lookups).sort((a, b) => b.term.length - a.term.length);
  return {
    spelling,
    lookups: longestFirst.slice(0, maxLookups),
    isExact: each.length === 1 && each.every(({ isExact }) => isExact),
    asWhole: isPrefix ? lookupsFor(tokens.at(-1) ?? '', false).lookups.slice(0, 1) : [],
  };
}
