import { z } from 'zod';
import { folderSchema, prefixOf } from '#assets';
import { plainText } from '#platform';
import { partialConfigSchema } from '#upload';

const year = 365 * 86_400;

const address = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' })
  .max(2000)
  .refine((url) => !/[?#]/.test(url), 'must have no query or fragment');

const bucket = {
  url: address.describe("The S3 endpoint, which is addressed in path style. Default: Amazon's, for the region."),
  region: z
    .string()
    .regex(/^[\w-]{1,60}$/, 'must be a region, such as eu-west-1')
    .describe('Default: `us-east-1`.'),
  bucket: z.string().regex(/^[A-Za-z\d][\w.-]{1,254}$/, 'must be the name of a bucket'),
  prefix: plainText
    .max(1000)
    .refine((prefix) => folderSchema.safeParse(prefix).success, 'must be a folder of the bucket, such as photos/2024')
    .overwrite((prefix) => prefixOf(prefix.replace(/^\/|\/$/g, '')))
    .describe('A folder of the bucket. Default: all of it.'),
};
const key = z.string().regex(/^[!-~]{1,500}$/, 'must be 1 to 500 characters of ASCII, with no space');
const bucketInput = z.object({ ...bucket, accessKey: key, secretKey: key }).partial();

const settings = {
  mode: z
    .enum(['link', 'copy'])
    .describe('`link`, the default, leaves originals where they are. `copy` stores them too.'),
  public: z
    .boolean()
    .describe(
      'Whether its assets are served without a signature. Default: true for a web server, and false for a bucket.',
    ),
  config: partialConfigSchema.describe("As an upload's."),
  revalidateSeconds: z
    .int()
    .min(0)
    .max(year)
    .describe('After this long, a request checks a linked file again. Default: an hour.'),
  syncEverySeconds: z.int().min(1).max(year).nullable().describe('Repeats the sync of a bucket.'),
};

export const sourcePatchSchema = z
  .object({
    url: address.describe('The folder of a web server. A user and a password in it are sent as Basic authentication.'),
    s3: bucketInput,
    ...settings,
  })
  .partial();

export const sourceInputSchema = sourcePatchSchema.extend({
  folder: folderSchema.describe('Where its files are among the paths. Empty is the top.'),
  s3: bucketInput.required({ bucket: true }).optional(),
});

const syncSchema = z.object({
  status: z
    .enum(['idle', 'running', 'completed', 'failed'])
    .describe('It is `running` until each file that it found has passed or failed its checks.'),
  added: z.int(),
  changed: z.int(),
  removed: z.int(),
  failed: z.int().describe('The files that are failing at present.'),
  message: z.string().nullable().describe('Why it failed, or why it trashed nothing.'),
  startedAt: z.iso.datetime().nullable(),
});

export const sourceSchema = z
  .object({
    id: z.uuid(),
    folder: z.string(),
    url: z.string().optional(),
    s3: z.object({ url: z.string(), region: z.string(), bucket: z.string(), prefix: z.string() }).optional(),
    localFolder: z.string().optional().describe('Only `safelight up --link` makes such a source.'),
    ...settings,
    assetCount: z.int(),
    pendingCount: z.int().describe('Those of its assets whose ingest has not ended, or that are yet to be copied.'),
    sync: syncSchema,
    failures: z
      .array(z.object({ path: z.string(), assetId: z.uuid().nullable(), reason: z.string() }))
      .describe('The first 50 files that are failing.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Source' });
export const sourcesSchema = z.object({ sources: z.array(sourceSchema) });

export const purgeSchema = z.object({
  paths: z
    .array(plainText.max(2000))
    .max(1000)
    .optional()
    .describe("With or without the source's folder. Default: all."),
});

export type SourceInput = z.output<typeof sourceInputSchema>;
export type SourcePatch = z.output<typeof sourcePatchSchema>;
export type SourceRecord = z.output<typeof sourceSchema>;
