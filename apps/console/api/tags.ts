/** The API would read a leading minus as the removal of another tag. */
export function asNewTags(tags: string[]): string[] {
  const wrong = tags.find((tag) => tag.startsWith('-'));
  if (wrong) throw new Error(`A tag cannot begin with a minus sign, so "${wrong}" was not added`);
  return tags;
}
