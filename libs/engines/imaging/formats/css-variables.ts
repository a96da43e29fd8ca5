import { BadInput } from '#platform';

const definition = /(?<![\w-])(--[\w-]{1,100})\s*:\s*((?:&\w+;|[^;}"<>]){1,500})/g;
/** One with no other within its fallback. */
const use = /var\(\s*(--[\w-]{1,100})\s*(?:,((?:(?!var\()[^()]|\([^()]{0,200}\)){0,500}))?\)/g;
const darkTheme =
  /@media[^{@]{0,100}prefers-color-scheme\s{0,20}:\s{0,20}dark[^{@]{0,100}\{(?:[^{}]{0,500}\{[^{}]{0,20000}\})+\s*\}/g;
const maxDepth = 8;
const maxGrowth = 20e6;

export const usesVariables = (svg: string): boolean => svg.includes('var(') && svg.includes('--');

/** Each variable's values, in order, as they are in a light theme. */
function definitionsIn(svg: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const [, name = '', value = ''] of svg.replace(darkTheme, '').matchAll(definition)) {
    const known = values.get(name) ?? [];
    if (known.length < 2 && !known.includes(value.trim())) values.set(name, [...known, value.trim()]);
  }
  return values;
}

/** The first variable that has different values in different places. */
export const ambiguousVariable = (svg: string): string | undefined =>
  [...definitionsIn(svg)].find(([, values]) => values.length > 1)?.[0];

/** librsvg knows no CSS variables, and paints them black. Each is replaced with its first value, or else its fallback. */
export function withoutVariables(svg: string): string {
  const values = definitionsIn(svg);
  let text = svg;
  let growth = 0;
  for (let depth = 0; depth < maxDepth && text.includes('var('); depth++) {
    text = text.replace(use, (whole, name: string, fallback?: string) => {
      const value = values.get(name)?.[0] ?? fallback?.trim() ?? whole;
      growth += value.length;
      if (growth > maxGrowth) throw new BadInput("The drawing's CSS variables expand past the limit");
      return value;
    });
  }
  return text;
}
