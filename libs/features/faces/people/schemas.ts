import { z } from 'zod';
import { pageNumber, paginationSchema, plainText } from '#platform';

export const personNameSchema = plainText.trim().min(1).max(200);

export const peopleQuerySchema = z.object({
  page: pageNumber,
  limit: z.coerce.number().int().min(1).max(1000).default(200),
});
export const renameSchema = z.object({ name: personNameSchema.nullable().describe('Null clears it from every face.') });
export const mergeSchema = z.object({
  ids: z.array(z.uuid()).min(1).max(100).describe('The people who are this one too.'),
});

const thumbnailUrl = z.string().describe('A render of the face.');
const time = z.number().optional().describe('In a video, the second of the frame that `thumbnailUrl` shows.');

export const personSchema = z
  .object({
    id: z.uuid(),
    name: z.string().nullable(),
    faceId: z.uuid().describe('The clearest face, which `thumbnailUrl` shows.'),
    faceCount: z.int(),
    assetCount: z.int(),
    thumbnailUrl,
  })
  .meta({ id: 'Person' });
export const peopleSchema = z.object({ people: z.array(personSchema), pagination: paginationSchema });
export const personFacesSchema = z.object({
  faces: z.array(z.object({ faceId: z.uuid(), assetId: z.uuid(), time, thumbnailUrl })),
  pagination: paginationSchema,
});

export type PeopleQuery = z.output<typeof peopleQuerySchema>;
export type Person = z.output<typeof personSchema>;
export type People = z.output<typeof peopleSchema>;
export type PersonFaces = z.output<typeof personFacesSchema>;
