import { z } from 'zod';
import { BadInput, plainText } from '#platform';
import { allOf, type Filter, type Scalar } from './filter.js';

const scalar = z.union([plainText, z.number(), z.boolean(), z.null()]);
export const metadataKey = plainText.min(1).max(500);

export const metadataMatchSchema = z
  .record(
    metadataKey,
    z.union([scalar, z.array(scalar).max(200)], 'must be a value, or a list of up to 200'),
    'must be a JSON object',
  )
  .refine((match) => Object.keys(match).length <= 50, 'must have at most 50 keys')
  .describe('Every key must have its value, or one of its list. A dotted key descends.');

export interface MetadataQuery {
  metadata?: Record<string, Scalar | Scalar[]>;
  metadataField?: string;
  metadataValue?: Scalar;
}

export function metadataFilter({ metadata = {}, metadataField: field, metadataValue: value }: MetadataQuery): Filter {
  if ((field === undefined) !== (value === undefined))
    throw new BadInput('metadataField and metadataValue must be sent together');
  const pairs = [
    ...Object.entries(metadata),
    ...(field === undefined || value === undefined ? [] : [[field, value] as const]),
  ];
  return allOf(pairs.map(([key, wanted]) => ({ is: 'metadata', key, values: [wanted].flat() })));
}
