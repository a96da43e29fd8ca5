import { DateTime, Info } from 'luxon';
import { z } from 'zod';
import {
  allOf,
  folderSchema,
  isEmpty,
  measures,
  metadataFilter,
  metadataKey,
  metadataMatchSchema,
  styleSchema,
  type Filter,
  type TimeBound,
} from '#assets';
import { membersOf } from '#dam';
import { showingPerson, type WantedPeople } from '#faces';
import { optional, plainText } from '#platform';
import { colourCellsNear } from './colours.js';

const text = plainText.max(1000);
const isIsoTime = (value: string): boolean => /^\d{4}-\d\d/.test(value) && DateTime.fromISO(value).isValid;
const time = optional(z.string().refine(isIsoTime, 'must be an ISO 8601 date or time'));
const isZone = (name: string): boolean => name !== 'system' && name !== 'local' && Info.normalizeZone(name).isValid;
export const timezoneSchema = optional(z.string().refine(isZone, 'must be a time zone, such as Europe/Paris'));

const latitude = z.number().min(-90).max(90);
const longitude = z.number().min(-180).max(180);

const oneOrAll = (one: z.ZodType<string>, what: string): z.ZodOptional<z.ZodType<string | string[] | undefined>> =>
  optional(z.union([one, z.array(one).max(50)], `must be ${what}, or a list of up to 50`));
const listed = (given: string | string[] = []): string[] => [given].flat();

const rangeSchema = optional(
  z
    .object({ min: z.number().min(0).optional(), max: z.number().min(0).optional() })
    .refine(({ min = 0, max = Infinity }) => min <= max, 'min must not be more than max'),
);

const blockSchema = z.object({
  timezone: timezoneSchema.describe(
    "For times that have no offset. A day of capture is the camera's own, where that is known. Default: UTC.",
  ),
  addedAfter: time,
  addedBefore: time,
  capturedAfter: time,
  capturedBefore: time.describe('Each bound is included. A date or a month stands for all of it.'),
  face: oneOrAll(text, 'a name').describe("A person's whole name, or a list of names that it must all have."),
  object: oneOrAll(text, 'a label').describe('A whole label, or a list of labels that it must all have.'),
  place: optional(text).describe('Part of `locationString`.'),
  ocr: optional(text).describe('Part of `ai.text`.'),
  type: optional(z.union([text, z.array(text).max(50)], 'must be the start of a MIME type, or a list of up to 50')),
  style: optional(z.string().toLowerCase().pipe(styleSchema)),
  metadataField: optional(metadataKey),
  metadataValue: optional(z.union([plainText, z.number(), z.boolean()])),
  minRating: optional(z.int().min(1).max(5)),
  metadata: optional(metadataMatchSchema),
  tags: oneOrAll(text, 'a tag').describe('All of them.'),
  userId: optional(text).describe('The end user who owns it.'),
  folder: optional(folderSchema).describe('Its path is under this folder.'),
  albumId: optional(z.union([text, z.number()])).describe('The same as `metadata: {albumId}`.'),
  personId: oneOrAll(z.uuid(), 'a UUID').describe('From `GET /v1/people`. All of them.'),
  groupId: optional(z.uuid()).describe('From `GET /v1/dam/groups`.'),
  cameraMake: optional(text).describe('The make, or its first words.'),
  cameraModel: optional(text).describe('The model, with or without the make.'),
  color: optional(
    text.refine((value) => colourCellsNear(value), 'must be a CSS colour name, or hex such as #3080c0'),
  ).describe('Colours near it cover a fifth of the picture.'),
  orientation: optional(z.enum(['landscape', 'portrait', 'square'])),
  width: rangeSchema.describe('In pixels. Each bound is included.'),
  height: rangeSchema,
  size: rangeSchema.describe('In bytes.'),
  duration: rangeSchema.describe('In seconds.'),
  requiresSignature: optional(z.boolean()),
  near: optional(z.object({ lat: latitude, lon: longitude, km: z.number().positive() })),
  within: optional(
    z
      .object({ north: latitude, south: latitude, east: longitude, west: longitude })
      .refine(({ north, south }) => north >= south, 'north must not be less than south'),
  ),
});

export const searchFiltersSchema = optional(
  blockSchema.extend({
    anyOf: optional(z.array(blockSchema).max(10)).describe('One of these must match too.'),
    not: optional(blockSchema).describe('Leaves out the assets that match all of these.'),
  }),
);

function boundAt(value: string, zone: string): TimeBound {
  const time = DateTime.fromISO(value, { zone });
  const [, clock] = value.split(/T/i);
  if (clock === undefined) return { time, is: 'day' };
  return { time, is: /[Z+-]/i.test(clock) ? 'instant' : 'clock' };
}

/** Just after all that the value names. */
function boundAfter(value: string, zone: string): TimeBound {
  const { time, is } = boundAt(value, zone);
  const lastUnit = value.length === 7 ? { months: 1 } : { days: 1 };
  return { time: time.plus(is === 'day' ? lastUnit : 1), is };
}

function period(is: 'added' | 'captured', zone: string, after?: string, before?: string): Filter | undefined {
  if (!after && !before) return undefined;
  return { is, from: after ? boundAt(after, zone) : undefined, to: before ? boundAfter(before, zone) : undefined };
}

export function filterOf(block: z.output<typeof searchFiltersSchema> = {}, outerZone = 'utc'): Filter {
  const { timezone: zone = outerZone, face, object, place, ocr, style, minRating, anyOf = [] } = block;
  const { userId, albumId, personId, groupId, cameraMake, cameraModel, color, near, within } = block;
  const { orientation, requiresSignature, folder } = block;
  const types = listed(block.type);
  const unwanted = block.not && filterOf(block.not, zone);
  return allOf([
    period('added', zone, block.addedAfter, block.addedBefore),
    period('captured', zone, block.capturedAfter, block.capturedBefore),
    ...listed(face).map((name): Filter => ({ is: 'face', text: name })),
    ...listed(object).map((label): Filter => ({ is: 'label', text: label })),
    place && { is: 'place', text: place },
    ocr && { is: 'text', text: ocr },
    style && { is: 'style', text: style },
    minRating !== undefined && { is: 'rating', least: minRating },
    types.length > 0 && { is: 'any', of: types.map((type) => ({ is: 'type', text: type })) },
    metadataFilter(block),
    ...listed(block.tags).map((tag): Filter => ({ is: 'tag', text: tag })),
    userId && { is: 'owner', text: userId },
    folder && { is: 'folder', folder },
    albumId !== undefined && { is: 'metadata', key: 'albumId', values: [albumId] },
    ...listed(personId).map((id): Filter => ({ is: 'selected', by: (tenant) => showingPerson(tenant, id) })),
    groupId && { is: 'selected', by: () => membersOf(groupId) },
    cameraMake && { is: 'camera', part: 'make', text: cameraMake },
    cameraModel && { is: 'camera', part: 'model', text: cameraModel },
    color && { is: 'colour', cells: colourCellsNear(color) ?? [] },
    orientation && { is: 'orientation', orientation },
    ...measures.map((measure): Filter | undefined => block[measure] && { is: 'range', measure, ...block[measure] }),
    requiresSignature !== undefined && { is: 'private', isPrivate: requiresSignature },
    near && { is: 'near', ...near },
    within && { is: 'within', ...within },
    anyOf.length > 0 && { is: 'any', of: anyOf.map((inner) => filterOf(inner, zone)) },
    // An empty block would match everything, and a form with nothing filled in does not mean to leave everything out.
    unwanted && !isEmpty(unwanted) && { is: 'not', of: unwanted },
  ]);
}

/** The people whom these filters ask for, if any. */
export function peopleIn(...filters: z.output<typeof searchFiltersSchema>[]): WantedPeople | undefined {
  const blocks = filters.flatMap((block) => (block ? [block, ...(block.anyOf ?? [])] : []));
  const names = blocks.flatMap(({ face }) => listed(face));
  const personIds = blocks.flatMap(({ personId }) => listed(personId));
  return names.length + personIds.length > 0 ? { names, personIds } : undefined;
}
