const medium = '(?:image|photo|photograph|picture)';
const aboutTheImage = new RegExp(
  `^(?:in (?:this|the) ${medium},? (?:(?:we|i|you) can see |there (?:is|are) )?|(?:this|the) ${medium} (?:shows|depicts|features|displays|contains|is of) |(?:this is )?an? ${medium} (?:of|shows) |this is (?=an? )|alt text: )`,
  'i',
);

/** A screen reader has already said that it is an image. */
export function withoutFiller(sentence: string): string {
  const rest = sentence.replace(/^"(.*)"$/, '$1').replace(aboutTheImage, '');
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}
