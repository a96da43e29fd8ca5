import { z } from 'zod';
import { tagsSchema } from '#assets';
import { BadInput, plainText, validate } from '#platform';

export type Params = Record<string, unknown>;

/** A form or a query as JSON would have it: `a[]` and `a[0]` are the list `a`, and an empty value is none. */
export function paramsOf(entries: [string, unknown][]): Params {
  const params = new Map<string, unknown>();
  for (const [name, value] of entries) {
    const key = name.replace(/\[\d{0,9}\]$/, '');
    const list = params.get(key);
    if (value === '' || value === null || value === undefined) continue;
    if (key === name) params.set(key, value);
    else if (Array.isArray(list)) list.push(...[value].flat());
    else params.set(key, [value].flat());
  }
  return Object.fromEntries(params);
}

const isOff = (value: unknown): boolean =>
  [false, 0, '0', 'false', 'False'].includes(value as string) || (Array.isArray(value) && value.length === 0);

/** A parameter that we do not know is refused, unless it only turns something off. */
export function read<Schema extends z.ZodObject>(schema: Schema, params: Params): z.output<Schema> {
  const unknown = Object.keys(params).filter((key) => !Object.hasOwn(schema.shape, key) && !isOff(params[key]));
  if (unknown.length > 0)
    throw new BadInput(
      `Safelight does not support the parameter ${unknown.join(', ').slice(0, 200).toWellFormed()} in this call`,
    );
  return validate(schema, params);
}

/** JSON may hold a number where a form holds text. */
export const text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), plainText.max(8192));

export const flag = z.union([z.boolean(), text.pipe(z.stringbool())], 'must be true or false');

export const count = (most: number, usual: number): z.ZodType<number> =>
  z.coerce
    .number()
    .int()
    .min(1)
    .transform((wanted) => Math.min(most, wanted))
    .default(usual);

/** A list, or one text with commas. */
export const list = z.preprocess(
  (value) => [value].flat().flatMap((item: unknown) => (typeof item === 'string' ? item.split(',') : item)),
  z.array(text),
);

export const tags = list.pipe(tagsSchema);

/** A list whose items may hold commas. */
export const items = (most: number): z.ZodType<string[]> =>
  z.preprocess((value) => [value].flat(), z.array(text).min(1).max(most));

/** `alt=A dog|caption=Rex`, where a backslash comes before an `=` or a `|` of the text. */
export function parseContext(encoded: string): Record<string, string> {
  const unescaped = (part: string): string => part.replace(/\\([=|])/g, '$1');
  const pairs = encoded
    .split(/(?<!\\)\|/)
    .filter(Boolean)
    .map((pair) => {
      const at = pair.search(/(?<!\\)=/);
      if (at < 1)
        throw new BadInput(
          `context must be key=value pairs with | between them, got ${pair.slice(0, 60).toWellFormed()}`,
        );
      return [unescaped(pair.slice(0, at)), unescaped(pair.slice(at + 1))];
    });
  return Object.fromEntries(pairs) as Record<string, string>;
}

export const context = z.union([plainText.transform(parseContext), z.record(plainText, text)]);

export const cursor = plainText.max(4000).optional();
