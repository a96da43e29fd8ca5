const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
const stemOf = (word: string): string =>
  word
    .toLowerCase()
    .replace(/(?<=...)(ing|ed|es|e|s)$/, '')
    .slice(0, 6);

/** Words with which a summary speaks of its source, and joins its parts. */
const neutral = new Set(
  wordsOf(
    'about after also among article because before being between describes discusses document during explains however including other their there these those through under where which while would',
  ).map(stemOf),
);
const negation = /\b(no|not|never|cannot|without)\b|n['’]t\b/i;

/**
 * Whether an English sentence keeps to its source: it has no number, name or negation of its own, and few other new
 * words. It cannot tell that true words have been put together falsely.
 */
export function isGrounded(sentence: string, source: string): boolean {
  const known = new Set(wordsOf(source).map(stemOf));
  const isNew = (word: string): boolean => !known.has(stemOf(word)) && !neutral.has(stemOf(word));
  const words = wordsOf(sentence);
  const facts = words.filter((word, at) => /^\p{N}/u.test(word) || (at > 0 && /^\p{Lu}/u.test(word)));
  const content = words.filter(({ length }) => length > 4);
  const addsNegation = negation.test(sentence) && !negation.test(source);
  return !facts.some(isNew) && content.filter(isNew).length <= 0.15 * content.length && !addsNegation;
}
