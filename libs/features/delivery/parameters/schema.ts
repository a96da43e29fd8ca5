import { z } from 'zod';
import type { Rectangle, Sides } from '#imaging';
import { encodedLayers } from './layers.js';
import {
  assetId,
  colour,
  degrees,
  flag,
  fontName,
  gravity,
  gravityNames,
  number,
  oneOf,
  pixels,
  reading,
  text,
  toGravity,
} from './values.js';

export const aliases: Partial<Record<string, string>> = {
  wd: 'w',
  width: 'w',
  ht: 'h',
  height: 'h',
  format: 'fmt',
  quality: 'q',
  export: 'download',
};

export const mediaFormats = ['mp4', 'webm', 'm3u8', 'mp3', 'm4a', 'vtt', 'srt'] as const;
const fits = ['cover', 'contain', 'fill', 'inside', 'outside'] as const;
const focuses = ['entropy', 'attention', 'face'] as const;

const ratio = reading('must be a ratio such as 16:9 or 1.78, between 1:100 and 100:1', (value) => {
  const [, width, height = '1'] = /^(\d+|\d*\.\d+)(?:[:/x](\d+|\d*\.\d+))?$/.exec(value) ?? [];
  const aspect = Number(width) / Number(height);
  return aspect >= 0.01 && aspect <= 100 ? aspect : undefined;
});

function rectangleIn(value: string): Rectangle | undefined {
  if (!/^\d{1,9}(\.\d+)?(\s*,\s*\d{1,9}(\.\d+)?){3}$/.test(value)) return undefined;
  const [left = 0, top = 0, width = 0, height = 0] = value.split(',').map((part) => Math.round(Number(part)));
  return width > 0 && height > 0 ? { left, top, width, height } : undefined;
}

const mask = reading(
  'must be the id of a mask asset, or x,y,w,h in pixels',
  (value) => rectangleIn(value) ?? assetId.safeParse(value).data,
);
const description = text.trim().min(1, 'must not be blank');

type Crop = { region: Rectangle } | { fit: (typeof fits)[number] } | { pos: (typeof focuses)[number] };

const crop = reading(
  `must be x,y,w,h in pixels, or one of ${[...focuses, ...fits].join(', ')}`,
  (value): Crop | undefined => {
    const fit = fits.find((name) => name === value);
    const pos = focuses.find((name) => name === value);
    if (fit ?? pos) return fit ? { fit } : pos && { pos };
    const region = rectangleIn(value);
    return region && { region };
  },
);

const radius = reading('must be a number of pixels, or max', (value) =>
  value === 'max' ? ('max' as const) : /^\d{1,9}(\.\d+)?$/.test(value) ? Number(value) : undefined,
);

const point = reading('must be x,y as fractions from 0 to 1, such as 0.5,0.25', (value) => {
  const [x = NaN, y = NaN, ...rest] = value.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  return rest.length === 0 && Math.min(x, y) >= 0 && Math.max(x, y) <= 1 ? { x, y } : undefined;
});

const lengthIn = (text: string): number | undefined => (/^\d{1,5}(\.\d+)?$/.test(text) ? Number(text) : undefined);

const padding = reading('must be one to four numbers of pixels, such as 20 or 10,20', (value): Sides | undefined => {
  const lengths = value.split(/[, ]+/).map(lengthIn);
  if (lengths.length > 4 || lengths.includes(undefined)) return undefined;
  const [top = 0, right = top, bottom = top, left = right] = lengths;
  return { top, right, bottom, left };
});

const border = reading('must be a width in pixels and a colour, such as 4,black', (value) => {
  const [length = '', name, ...rest] = value.split(',');
  const width = lengthIn(length.trim());
  const { data: paint } = colour.safeParse(name);
  return width !== undefined && paint && rest.length === 0 ? { width, colour: paint } : undefined;
});

/** Every render parameter. It validates a URL's query, and documents it in OpenAPI and docs/rendering.md. */
export const parametersSchema = z
  .object({
    w: pixels(1).describe('Width in pixels. Also `wd`, `width`.'),
    h: pixels(1).describe('Height in pixels. Also `ht`, `height`.'),
    dpr: number(1, 4).describe('1 to 4. Multiplies `w`, `h`, `pad` and `border`.'),
    ar: ratio.describe('`16:9` or `1.78`. Gives the missing side; alone, the largest crop of that shape.'),
    fit: oneOf(...fits).describe('With both sides: `cover` (the default), `contain`, `fill`, `inside` or `outside`.'),
    pos: oneOf(...gravityNames, ...focuses)
      .transform(toGravity)
      .describe(
        'The part that `cover` keeps, or where `contain` puts the picture: a side, a corner such as `northeast`, `center`, `entropy`, `attention` or `face`. The last two keep the faces that ingest found, or else the most striking part.',
      ),
    fp: point.describe(
      "`x,y` as fractions of the upright picture: the point that `cover` keeps. It wins over `pos` and the asset's `focalPoint`.",
    ),
    crop: crop.describe(
      '`x,y,w,h` in upright source pixels; or `face`, `entropy`, `attention` as `pos`; or a `fit` value.',
    ),
    trim: oneOf('auto', 'true', 'false').describe('`auto` removes a border of the colour of the top left pixel.'),
    no_enlarge: flag.describe('Never scale up.'),
    no_reduce: flag.describe('Never scale down.'),
    k: oneOf('nearest', 'cubic', 'mitchell', 'lanczos2', 'lanczos3').describe(
      'The resampling kernel: `nearest`, `cubic`, `mitchell`, `lanczos2` or `lanczos3` (the default).',
    ),
    rot: degrees.describe('Degrees clockwise.'),
    flip: flag.describe('Mirror top to bottom.'),
    flop: flag.describe('Mirror left to right.'),
    bri: number(-100, 100).describe('Brightness, -100 to 100.'),
    con: number(-100, 100).describe('Contrast, -100 to 100.'),
    sat: number(-100, 100).describe('Saturation, -100 to 100.'),
    hue: degrees.describe('Degrees around the colour wheel.'),
    gray: flag.describe('Shades of grey.'),
    tint: colour.describe("Keeps each pixel's lightness, in this colour."),
    blur: number(0.3, 1000).describe('Sigma, 0.3 to 1000, in output pixels.'),
    sharpen: number(0, 100).describe('0 to 100.'),
    pad: padding.describe(
      'Pixels around the picture, inside `w` and `h`: one to four numbers, as in CSS. `bg` fills them.',
    ),
    border: border.describe('`WIDTH,COLOUR`, such as `4,black`. It lies around the padding, inside `w` and `h`.'),
    bg: colour.describe('Fills what is transparent or padded.'),
    bg_rem: flag.describe(
      'Removes the background; PNG unless `fmt` says otherwise. It needs a credential or a signature.',
    ),
    bg_asset: assetId.describe('The id of a background from the library, to lay the cutout on.'),
    mimi: description.describe(
      'Edits the picture by this instruction. Like the next six, it needs a credential or a signature.',
    ),
    mimi_mode: oneOf('lite', 'standard', '4k').describe(
      "The model and price: `lite`, `standard` (the default) or `4k`. Also `mimi`'s size: 1024, 2048 or 4096.",
    ),
    mimi_bg: description.describe('Keeps the subject, and generates the background that this describes.'),
    gen_rem: description.describe('Removes the object that this describes; `true` removes what `gen_mask` marks.'),
    gen_fill: description.describe('Extends the picture to `w`, `h` or `ar`: `true`, or a description of what to add.'),
    gen_mask: mask.describe(
      'Confines the edit to `x,y,w,h`, or to the white or transparent part of the asset with this id.',
    ),
    upscale: oneOf('2k', '4k').describe(
      '`2k` or `4k`: the long side becomes 2048 or 4096, with detail from the image model.',
    ),
    async: flag.describe('With a generative parameter: answers 202 `{jobId, statusUrl}` at once.'),
    page: pixels(1, 1e6).describe("A document's page, from 1."),
    time: number(0, 1e7).describe("A video's frame, in seconds. Without it, the poster."),
    start: number(0, 1e7).describe('Where a [clip](video.md) of a video or a recording starts, in seconds.'),
    end: number(0, 1e7).describe('Where it ends, in seconds.'),
    sprite: flag.describe("A sheet of a video's frames for scrubbing; with `fmt=vtt`, its index."),
    r: radius.describe('Corner radius in pixels; `max` is an ellipse.'),
    txt: text.describe('Plain text in any script, up to 1000 characters. It wraps to fit.'),
    txt_font: fontName.describe(
      'A family and optionally a style: `sans-serif` (the default), `serif`, `monospace`, `Noto Sans Bold`.',
    ),
    txt_size: pixels(1, 2000).describe('In pixels. Default: a sixteenth of the width.'),
    txt_color: colour.describe('Default: white.'),
    txt_pos: gravity.describe('A side, a corner or `center` (the default).'),
    txt_x: pixels(-65_500).describe('Offset from `txt_pos`: inwards from an edge, or right of the centre.'),
    txt_y: pixels(-65_500).describe('Offset from `txt_pos`: inwards from an edge, or below the centre.'),
    o: encodedLayers.describe('Up to 20 layers, as a JSON array in base64 or base64url.'),
    wm: assetId.describe('A picture of the same tenant, as a watermark.'),
    wm_text: text.describe('Text as a watermark.'),
    wm_color: colour.describe('Of `wm_text`. Default: white.'),
    wm_w: pixels(1).describe("The watermark's width."),
    wm_h: pixels(1).describe("The watermark's height. With both, it fits inside them."),
    wm_scale: number(0, 1).describe(
      "Its width as a fraction of the output's. Default: its own, up to about a quarter.",
    ),
    wm_pos: gravity.describe('A side, a corner or `center`. Default: `southeast`.'),
    wm_mode: oneOf('single', 'tiled').describe('`single` (the default) or `tiled`.'),
    wm_density: pixels(1, 12).describe('Tiles across, 1 to 12. Default: 4.'),
    wm_opacity: number(0, 1).describe('0 to 1. Default: 1 for a picture, 0.6 for text.'),
    wm_rot: degrees.describe('Degrees clockwise.'),
    fmt: oneOf('webp', 'jpeg', 'jpg', 'png', 'avif', 'gif', 'auto', ...mediaFormats).describe(
      '`webp`, `jpeg`, `png`, `avif`, `gif`, or `auto` to follow `Accept`. For [videos](video.md) also `mp4`, `webm`, `m3u8`, `mp3`, `m4a`, `vtt` and `srt`. Also `format`.',
    ),
    q: z
      .union([oneOf('auto'), pixels(1, 100)], 'must be between 1 and 100, or auto')
      .describe(
        "Quality, 1 to 100. Default: 85. From 90 on, colour keeps its full resolution. `auto` is each format's match for JPEG at 80. Also `quality`.",
      ),
    keep: z
      .string()
      .describe('`copyright` keeps the creator and the rights notice, in EXIF and XMP. A GIF cannot hold them.'),
    force: flag.describe('Encode even where the stored file would have been sent as it is.'),
    download: flag.describe('Send as an attachment, named after the original. Also `export`.'),
    default: z.string().describe('The id or the path of a picture to render in place of a missing asset.'),
    v: z
      .string()
      .describe("The asset's `version`. It changes only the URL, so that a browser does not show a replaced file."),
    t: z.string().describe("The alias of a named transformation. The URL's own parameters win over its."),
    exp: number(0, 1e11).describe('When the signature ends, in Unix seconds.'),
    asset: z.string().describe("Keeps a signed path URL to this asset. Signing adds it for an end user's asset."),
    sig: z.string().describe('The signature.'),
  })
  .partial();

export type Parameters = z.output<typeof parametersSchema>;
