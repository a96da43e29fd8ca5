import colourNames from 'color-name';
import { z } from 'zod';
import type { Gravity } from '#imaging';

// Each message says what is expected. The parser puts the parameter's name before it, and what came after.

export const number = (least: number, most: number): z.ZodCoercedNumber => {
  const error = `must be between ${least} and ${most}`;
  return z.coerce.number({ error }).min(least, error).max(most, error);
};

/** Clients compute sizes, so a fraction is rounded and not refused. */
export const pixels = (least: number, most = 65_500): z.ZodType<number> => number(least, most).transform(Math.round);

export const degrees = number(-3600, 3600).transform((angle) => ((angle % 360) + 360) % 360);

export const flag = z.stringbool({ error: 'must be true or false' });

export const oneOf = <const Value extends string>(...values: Value[]): z.ZodEnum<{ [Name in Value]: Name }> =>
  z.enum(values, `must be one of ${values.join(', ')}`);

/** A string that `read` makes sense of. */
export function reading<Value>(expected: string, read: (text: string) => Value | undefined): z.ZodType<Value, string> {
  return z.string({ error: expected }).transform((text, context) => {
    const value = read(text.trim());
    if (value === undefined) context.addIssue(expected);
    return value as Value;
  });
}

export const colour = reading('must be a CSS colour name, or 3, 4, 6 or 8 hex digits', (text) => {
  const name = text.toLowerCase();
  if (name === 'transparent') return '#00000000';
  if (Object.hasOwn(colourNames, name))
    return `#${Buffer.from(colourNames[name as keyof typeof colourNames]).toString('hex')}ff`;
  const digits = /^#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/.exec(name)?.[1];
  return digits && `#${(digits.length <= 4 ? digits.replace(/./g, '$&$&') : digits).padEnd(8, 'f')}`;
});

const sides = { top: 'north', right: 'east', bottom: 'south', left: 'west', centre: 'center' } as const;
export const gravityNames = [
  'top',
  'right',
  'bottom',
  'left',
  'center',
  'northeast',
  'southeast',
  'southwest',
  'northwest',
  'north',
  'east',
  'south',
  'west',
  'centre',
] as const;

export const toGravity = <Name extends string>(name: Name): Exclude<Name, keyof typeof sides> | Gravity =>
  ((sides as Partial<Record<string, Gravity>>)[name] ?? name) as Gravity;

export const gravity = oneOf(...gravityNames).transform(toGravity);

export const text = z
  .string({ error: 'must be text' })
  .max(1000, 'must be at most 1000 characters')
  // What XML cannot hold, and no font draws.
  .overwrite((value) =>
    value
      .toWellFormed()
      .normalize()
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]|\p{Noncharacter_Code_Point}/gu, ''),
  );

export const fontName = z
  .string({ error: 'must be a font name' })
  .regex(/^[\p{L}\p{N} _-]{1,100}$/u, 'must be a font name, of letters, digits and spaces');

export const assetId = z.guid('must be the id of an asset').toLowerCase();
