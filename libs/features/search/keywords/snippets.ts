import { setImmediate } from 'node:timers/promises';
import type { ShownAsset } from '#assets';
import type { Place } from '#vectors';
import { maxMoments, type Moment, type Moments } from '../ranking.js';
import type { Operand } from '../text/query.js';
import { spellingsOf } from '../text/spellings.js';
import { partsOf, patternOf, tokenizePart } from '../text/tokens.js';

const lead = 80;
const snippetLength = 300;
const charactersPerTurn = 50_000;

type Passage = Place & { text: string };

/** Where in the text a place of its tokenized form is, to within a few characters. Folding changes the length of some scripts, so it is found by halving. */
function offsetIn(text: string, tokenizedOffset: number): number {
  let from = 0;
  let left = tokenizedOffset;
  for (let length = text.length; length > 8;) {
    const half = length >> 1;
    const passed = tokenizePart(text.slice(from, from + half)).length;
    const isLater = passed <= left;
    if (isLater) left -= passed;
    from += isLater ? half : 0;
    length = isLater ? length - half : half;
  }
  return from;
}

/** `next` is the following line of a transcript, into which a phrase may run. */
function momentIn(passage: Passage, next: string, patterns: RegExp[]): Moment | undefined {
  const own = tokenizePart(passage.text).replace(/[ -]$/, '');
  const tokenized = `${own} ${tokenizePart(next).replace(/^[ -]/, '')}`;
  const found = patterns.map((pattern) => tokenized.search(pattern)).filter((at) => at >= 0 && at < own.length);
  if (found.length === 0) return undefined;
  const { text } = passage;
  const from = text.length > snippetLength ? Math.max(0, offsetIn(text, Math.min(...found)) - lead) : 0;
  return {
    ...passage,
    text: text
      .slice(from, from + snippetLength)
      .toWellFormed()
      .trim(),
    score: found.length / patterns.length,
  };
}

function passagesOf({ pages, pageCount, transcript }: ShownAsset): Passage[] {
  if (transcript) return transcript;
  if (!pageCount || !pages) return [];
  return pages.flatMap((page, index) => Array.from(partsOf(page), (text) => ({ page: index + 1, text })));
}

async function momentsIn(asset: ShownAsset, patterns: RegExp[]): Promise<Moment[]> {
  const passages = passagesOf(asset);
  const moments: Moment[] = [];
  let read = 0;
  for (const [at, passage] of passages.entries()) {
    const moment = momentIn(passage, asset.transcript?.[at + 1]?.text ?? '', patterns);
    if (moment && (!moment.page || moment.page !== moments.at(-1)?.page)) moments.push(moment);
    if (moment?.score === 1 && moments.filter(({ score }) => score === 1).length === maxMoments) break;
    read += passage.text.length;
    if (read > charactersPerTurn) read = await setImmediate(0);
  }
  return moments.sort((a, b) => b.score - a.score).slice(0, maxMoments);
}

/** The pages, or the lines of a transcript, that hold an operand of the most clauses. */
export function momentsWith(clauses: Operand[][], { whole = false } = {}): Moments {
  const patterns = clauses.flatMap((clause) => {
    const spelt = clause
      .flatMap((operand) => spellingsOf(operand, { whole }))
      .map((spelling) => patternOf(spelling.tokens, spelling));
    return spelt.length > 0 ? new RegExp(spelt.join('|'), 'u') : [];
  });
  return async (assets) => {
    const moments = new Map<string, Moment[]>();
    for (const asset of patterns.length > 0 ? assets : []) moments.set(asset.id, await momentsIn(asset, patterns));
    return moments;
  };
}
