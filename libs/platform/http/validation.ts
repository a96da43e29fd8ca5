import { z } from 'zod';
import { BadInput, TooLarge } from '../errors.js';

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** A request that does not fit its schema. The message names each field at fault. */
export class Invalid extends BadInput {
  constructor(issues: readonly Issue[]) {
    const described = issues.slice(0, 5).map(({ path = [], message }) => {
      const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
      return field ? `${field}: ${message}` : message;
    });
    super(described.join('; '));
  }
}

/** Far more than the longest list of ids, and than the most `metadata`. */
const maxValues = 100_000;

/** Checking input takes about a microsecond for each of its values, during which the process serves nobody. */
export function assertFewValues(input: unknown): void {
  const unvisited = [input];
  for (let count = 1; unvisited.length > 0;) {
    const value = unvisited.pop();
    if (typeof value !== 'object' || value === null) continue;
    const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
    count += members.length;
    if (count > maxValues) throw new TooLarge(`The request has more than the limit of ${maxValues} JSON values`);
    for (const member of members) unvisited.push(member);
  }
}

/** For input that does not arrive through a controller's parameters. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  assertFewValues(input);
  const result = schema.safeParse(input);
  if (!result.success) throw new Invalid(result.error.issues);
  return result.data;
}

/** A string that PostgreSQL can hold: it refuses NUL, and half of a surrogate pair. */
export const plainText = z
  .string()
  .refine((text) => !text.includes('\0') && text.isWellFormed(), 'must be Unicode text without NUL characters');

/** Forms send a field that was left alone as null or as empty. */
export const optional = <Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();

export const futureTime = z.iso
  .datetime('must be an ISO 8601 time in UTC, such as 2030-01-31T12:00:00Z')
  .refine((time) => !(Date.parse(time) <= Date.now()), 'must be in the future');
