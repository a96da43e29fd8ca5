import { bitmapOf, type Bitmap } from '../keyword-index/bitmap.js';
import type { ScopedIndex } from '../keyword-index/scoped-index.js';
import { nameTerm } from '../keyword-index/terms.js';
import { having, statedFields } from '../keywords/operand-matches.js';
import { runsOf, termsIn, type Term } from './phrase-terms.js';

/** `documents` are those that it is true of. */
export type KnownTerm = Term & { documents: Bitmap };

const maxWords = 16;
const kinds = ['person', 'place', 'tag'] as const;

/** Only those that some candidate has, so that scores tell nothing of other end users' assets. */
export async function knownTermsIn({ reader, candidates }: ScopedIndex, phrase: string[]): Promise<KnownTerm[]> {
  const words = phrase.slice(0, maxWords);
  const names = runsOf(words).flatMap(({ text }) => (nameTerm(text) ? text : []));
  const found = await reader.lookUp(names.map((name) => ({ kind: 'name', term: nameTerm(name) })));
  const named = (name: string, kind: string): Bitmap => found[names.indexOf(name)]?.get(kind) ?? bitmapOf();
  const terms: KnownTerm[] = [];
  for (const term of termsIn(words, (name) => kinds.find((kind) => named(name, kind).intersects(candidates)))) {
    const documents =
      term.kind === 'identifier'
        ? await having(reader, { text: term.text, isPhrase: true }, { among: candidates, fields: statedFields })
        : named(term.text, term.kind).new_intersection(candidates);
    if (!documents.isEmpty()) terms.push({ ...term, documents });
  }
  return terms;
}
