import { Param } from '@nestjs/common';
import { z } from 'zod';
import type { NotFound } from '../errors.js';

export const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

/** Anything but a UUID names nothing. */
export function parseId(text: string, notFound: () => NotFound): string {
  if (!isUuid(text)) throw notFound();
  return text.toLowerCase();
}

export const IdParam = (notFound: () => NotFound, name = 'id'): ParameterDecorator =>
  Param(name, { transform: (text: string) => parseId(text, notFound) });

/** The answer to a change that returns no record. */
export const acknowledgementSchema = z.object({ id: z.string(), message: z.string() });

export type Acknowledgement = z.output<typeof acknowledgementSchema>;

/** For calls that skip unknown ids in silence. What is no UUID is one of those. */
export const idListSchema = (least: number, most: number): z.ZodType<string[], string[]> =>
  z
    .array(z.string())
    .min(least)
    .max(most)
    .overwrite((ids) => [...new Set(ids.filter(isUuid).map((id) => id.toLowerCase()))]);
