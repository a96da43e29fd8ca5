/** About a paragraph, which is what the models were trained on. */
const passageLength = 1000;
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** A character of these scripts takes as many tokens as a few letters do. */
export const sizeOf = (text: string): number =>
  text.length + (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0);

/** Joins pieces, in order, into groups of about a passage each. */
function gather(pieces: string[]): string[][] {
  const groups: string[][] = [];
  let held = Infinity;
  for (const piece of pieces) {
    if (held + sizeOf(piece) > passageLength) {
      groups.push([]);
      held = 0;
    }
    groups.at(-1)?.push(piece);
    held += sizeOf(piece);
  }
  return groups;
}

/** Cut between sentences, or anywhere in one that is too long. */
export function passagesOf(text: string): string[] {
  // The segmenter slows down with the length of what it is given.
  const blocks = text.replace(/\s+/g, ' ').match(/.{1,6000}/gsu) ?? [];
  const pieces = blocks.flatMap((block) =>
    [...sentences.segment(block)].flatMap(({ segment }) => segment.match(/.{1,600}/gsu) ?? []),
  );
  const joined = gather(pieces).map((group) => group.join(''));
  return joined.map((passage) => passage.trim()).filter(Boolean);
}
