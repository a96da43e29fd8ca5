/** About a paragraph, which is what the models were trained on. */
const passageLength = 1000;
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** A character of these scripts takes as many tokens as a few letters do. */
const sizeOf = (text: string): number =>
  text.length + (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0);

/** Joins pieces, in order, into groups of about a passage each. */
export function gather<Piece extends { text: string }>(pieces: Piece[], length = passageLength): Piece[][] {
  const groups: Piece[][] = [];
  let held = Infinity;
  for (const piece of pieces) {
    if (held + sizeOf(piece.text) > length) held = groups.push([]) && 0;
    groups.at(-1)?.push(piece);
    held += sizeOf(piece.text);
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
  const groups = gather(pieces.map((piece) => ({ text: piece })));
  const joined = groups.map((group) => group.map((piece) => piece.text).join(''));
  return joined.map((passage) => passage.trim()).filter(Boolean);
}
