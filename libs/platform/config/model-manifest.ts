import { z } from 'zod';

const path = z.string().regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, "must be a path inside the model's folder");
const channels = z.tuple([z.number(), z.number(), z.number()]);
const calibration = z.strictObject({ midpoint: z.number(), steepness: z.number().positive() });

const network = {
  /** An ONNX file, or the safetensors file of a SigLIP or BERT model. */
  file: path,
  /** Default: the first. */
  output: z.string().optional(),
  /** Of an output with a row for each token or patch: their mean, or the first. */
  pooling: z.enum(['mean', 'first']).default('mean'),
};

/** How to run a model that turns text, and perhaps pictures, into vectors. docs/models.md describes each field. */
export const manifestSchema = z.strictObject({
  revision: z.string().default('main'),
  // The contract's embedding size. Shorter vectors are padded to it; longer ones would not fit.
  dimensions: z.int().min(2).max(1024),
  picture: z
    .strictObject({
      ...network,
      side: z.int().min(1).max(800),
      fit: z.enum(['fill', 'cover']).default('fill'),
      mean: channels,
      deviation: channels,
      bgr: z.boolean().default(false),
      channelsLast: z.boolean().default(false),
    })
    .optional(),
  text: z.strictObject({
    ...network,
    tokenizer: path.default('tokenizer.json'),
    tokens: z.int().min(2),
    /** With it, every text is padded to exactly `tokens`. */
    padId: z.int().min(0).optional(),
    lowercase: z.boolean().default(false),
    queryPrefix: z.string().default(''),
    passagePrefix: z.string().default(''),
  }),
  otherFiles: z.array(path).default([]),
  calibration: z.strictObject({
    query: calibration,
    /** Of a picture model. The midpoint rises by up to `raise` for a query whose cosine with "a photo" is between `from` and `to`. */
    specificQuery: z
      .strictObject({ raise: z.number(), from: z.number(), to: z.number() })
      .refine(({ from, to }) => from > to, '"from" must be greater than "to"')
      .optional(),
    /** Has no effect. Manifests that were written for 0.2.0 may hold it. */
    shortQuery: calibration.optional(),
    similar: calibration,
    label: calibration.optional(),
  }),
});

export type ModelManifest = z.output<typeof manifestSchema>;
