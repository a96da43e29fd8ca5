import { z } from 'zod';
import type { Layer } from '#imaging';
import { assetId, colour, fontName, gravity, oneOf, pixels, text } from './values.js';

const placement = { gravity: gravity.default('center'), x: pixels(-65_500).optional(), y: pixels(-65_500).optional() };

/** `true`, a colour, or an object with a `color`. */
const effect = (usual: string): z.ZodOptional<z.ZodType<string | undefined>> =>
  z
    .union([z.boolean(), z.number(), colour, z.object({ color: colour.default(usual) })], 'must be true or a colour')
    .transform((value) => {
      if (typeof value === 'object') return value.color;
      return typeof value === 'string' ? value : value ? usual : undefined;
    })
    .optional();

const textLayer = z.object({
  type: z.literal('text'),
  text,
  color: colour.default('#ffffffff'),
  font: fontName.optional(),
  size: pixels(1, 2000).optional(),
  shadow: effect('#000000b0'),
  outline: effect('#000000ff'),
  bgColor: colour.optional(),
  ...placement,
});

const imageLayer = z
  .object({
    type: z.literal('image'),
    assetId: assetId.optional(),
    remoteUrl: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' }).optional(),
    width: pixels(1).optional(),
    height: pixels(1).optional(),
    blend: oneOf(
      'over',
      'multiply',
      'screen',
      'overlay',
      'darken',
      'lighten',
      'difference',
      'exclusion',
      'hard-light',
      'soft-light',
      'color-dodge',
      'color-burn',
      'add',
    ).optional(),
    ...placement,
  })
  .refine((layer) => Boolean(layer.assetId) !== Boolean(layer.remoteUrl), 'must have either assetId or remoteUrl')
  .transform(({ assetId: id, remoteUrl = '', ...layer }) => ({ ...layer, image: id ?? remoteUrl }));

const layers = z
  .array(
    z.discriminatedUnion('type', [textLayer, imageLayer], 'must be "text" or "image"'),
    'must be a JSON array of layers',
  )
  .max(20, 'must have at most 20 layers');

/** Base64 or base64url JSON. A `+` that was not escaped in the URL has become a space. */
export const encodedLayers: z.ZodType<Layer[], string> = z
  .string()
  .transform((encoded, context): unknown => {
    try {
      const json = Buffer.from(encoded.replaceAll(' ', '+'), 'base64').toString();
      return JSON.parse(json, (_, value: unknown) => value ?? undefined);
    } catch {
      context.addIssue('must be a JSON array of layers, in base64');
      return z.NEVER;
    }
  })
  .pipe(layers);

export const isRemote = (image: string): boolean => image.includes(':');
