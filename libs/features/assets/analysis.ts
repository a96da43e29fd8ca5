import { z } from 'zod';

const confidence = z.number().describe('From 0 to 100.');
const label = z.object({ name: z.string(), confidence });
const box = z
  .object({ left: z.number(), top: z.number(), width: z.number(), height: z.number() })
  .describe('In fractions of the upright picture.');
const face = z.object({
  faceId: z.string(),
  name: z.string().nullable(),
  confidence,
  boundingBox: box,
  time: z.number().optional().describe('In a video, the second of the frame that `boundingBox` belongs to.'),
  spans: z
    .array(z.object({ start: z.number(), end: z.number() }))
    .optional()
    .describe('In a video, the seconds in which the face is seen.'),
  posterBox: box.optional().describe('In a video, where the face is in the poster, if it is there.'),
});

export const styleSchema = z.enum(['photo', 'illustration', 'screenshot', 'document', 'diagram']);
export const transcriptSchema = z.array(z.object({ start: z.number(), end: z.number(), text: z.string() }));

export const analysisSchema = z
  .object({
    summaryShort: z.string().describe('One sentence. Of a picture, it can serve as alt text.'),
    summaryLong: z.string(),
    summaryModel: z
      .string()
      .describe('The model that wrote them, or `excerpt` where they are the file’s own sentences.'),
    labels: z.array(label),
    style: styleSchema,
    faces: z.array(face),
    faceDetails: z
      .array(
        z.object({
          faceId: z.string(),
          eyesOpen: z.boolean().nullable(),
          smile: z.boolean().nullable(),
          poseYaw: z.number(),
          poseRoll: z.number(),
        }),
      )
      .describe('In the order of `faces`. The pose, in degrees, is estimated from five points.'),
    quality: z
      .object({ sharpness: z.number(), brightness: z.number(), contrast: z.number(), clipping: z.number() })
      .describe('Each from 0 to 100.'),
    language: z.string().describe('Of the speech, such as `en`.'),
    moderation: z.object({
      flagged: z.boolean(),
      categories: z.array(label),
      model: z.string().nullable(),
      reason: z.string().optional().describe('Why it is held, if no model could judge it.'),
      decision: z.enum(['approve', 'reject']).optional(),
    }),
  })
  .partial();

export type Analysis = z.output<typeof analysisSchema>;
export type Transcript = z.output<typeof transcriptSchema>;

export const cutoutSchema = z.object({
  model: z.string(),
  url: z.string().describe('It needs a credential or a signature.'),
});
export const streamSchema = z.object({
  url: z.string(),
  renditions: z.array(z.object({ width: z.int(), height: z.int() })),
});
