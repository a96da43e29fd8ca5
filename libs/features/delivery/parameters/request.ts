import type { Generative } from '#generation';
import type { Format, Layer, Point, RenderPlan, Watermark } from '#imaging';
import { BadInput, Invalid, messageOf } from '#platform';
import { isRemote } from './layers.js';
import { aliases, mediaFormats, parametersSchema, type Parameters } from './schema.js';
import type { Tailoring } from './tailoring.js';

/** A URL's query, or a named transformation's commands. Of a repeated key, the last counts. */
export type Pairs = [key: string, value: string][];

/** What a URL asks for, before the picture is known. */
export interface RenderRequest {
  edits: Omit<RenderPlan, 'format' | 'quality' | 'credit'>;
  /** In place of `edits`. */
  tailoring?: Tailoring;
  format?: Format | 'auto';
  quality?: number | 'auto';
  keepsCopyright: boolean;
  /** It crops to a shape, and does not say which part to keep. */
  followsFocalPoint: boolean;
  /** What only a video or a recording can give. */
  media?: { format?: (typeof mediaFormats)[number]; start?: number; end?: number; sprite?: boolean };
  moment: { page?: number; time?: number };
  /** The picture loses its background first. */
  cutout: boolean;
  /** Of the library. The authorizer puts its picture in the edits. */
  backgroundId?: string;
  force: boolean;
  download: boolean;
  /** The assets and URLs that its layers, watermark and mask use. */
  images: string[];
  /** It makes us spend or fetch, so an anonymous URL may not ask for it. */
  needsAuthorization: boolean;
  generative?: Generative;
}

const generative = ['mimi', 'mimi_bg', 'gen_rem', 'gen_fill', 'gen_mask', 'upscale'];

/** Told without parsing, so that an anonymous URL is refused for this before its values are looked at. */
export const isGenerative = (pairs: Pairs): boolean =>
  [...new Map(pairs.filter(([, value]) => value !== ''))].some(
    ([key, value]) => generative.includes(key) && !(value === 'false' && /^gen_(rem|fill)$/.test(key)),
  );

function generativeOf(p: Parameters): Generative | undefined {
  const described = (value?: string): string | undefined =>
    value === 'false' ? undefined : value === 'true' ? '' : value;
  const steps = {
    remove: described(p.gen_rem),
    instruct: p.mimi,
    background: p.mimi_bg,
    fill: described(p.gen_fill),
    upscale: p.upscale,
    mask: p.gen_mask,
  };
  if (Object.values(steps).every((step) => step === undefined)) return undefined;
  return { ...steps, tier: p.mimi_mode ?? 'standard', async: p.async ?? false };
}

/** Commands as JSON may hold numbers, booleans, and `o` as the array itself. */
export function pairsOf(commands: Record<string, unknown>): Pairs {
  const given = Object.entries(commands).filter(([, value]) => value !== null && value !== undefined);
  return given.map(([key, value]) => [
    key,
    typeof value === 'object'
      ? Buffer.from(JSON.stringify(value)).toString('base64url')
      : typeof value === 'string'
        ? value
        : JSON.stringify(value),
  ]);
}

const nameOf = (key: string): string => (Object.hasOwn(aliases, key) ? (aliases[key] ?? key) : key);

const openParameters = ['t', 'w', 'dpr', 'fmt', 'v', 'exp', 'sig'];

/** The keys of a URL that `unsignedTransformations: "named"` allows only with a signature. */
export const freeFormKeys = (pairs: Pairs): string[] =>
  pairs.flatMap(([key, value]) =>
    value !== '' && Object.hasOwn(parametersSchema.shape, nameOf(key)) && !openParameters.includes(nameOf(key))
      ? key
      : [],
  );

/** Unknown keys are ignored, and an empty value is no value. */
export function parseRequest(pairs: Pairs): RenderRequest {
  const given = new Map(pairs.filter(([, value]) => value !== '').map(([key, value]) => [nameOf(key), value]));
  const result = parametersSchema.safeParse(Object.fromEntries(given));
  if (!result.success) {
    const describe = ({ path, message }: { path: PropertyKey[]; message: string }): { message: string } => {
      const value = path[0] === 'o' ? '' : `, got ${given.get(String(path[0]))?.slice(0, 60) ?? ''}`;
      return { message: `${path.join('.')} ${message}${value}` };
    };
    throw new Invalid(result.error.issues.map(describe));
  }
  const parameters = result.data;
  const edits = editsOf(parameters);
  const marks = [...(edits.layers ?? []), edits.watermark];
  const images = [...new Set(marks.flatMap((mark) => (mark && 'image' in mark ? (mark.image ?? []) : [])))];
  const asked = generativeOf(parameters);
  const { fmt, start, end, sprite } = parameters;
  if (end !== undefined && end <= (start ?? 0))
    throw new BadInput(`end must be after start, got ${start ?? 0} and ${end}`);
  const mediaFormat = mediaFormats.find((format) => format === fmt);
  return {
    edits,
    format: mediaFormat ? undefined : fmt === 'jpg' ? 'jpeg' : (fmt as RenderRequest['format']),
    media: pruned({ format: mediaFormat, start, end, sprite }, ['start']),
    quality: parameters.q,
    followsFocalPoint:
      edits.resize !== undefined && cropsToShape(edits.resize) && !(parameters.fp ?? positionOf(parameters)),
    keepsCopyright: parameters.keep?.toLowerCase() === 'copyright',
    moment: { page: parameters.page, time: parameters.time },
    cutout: parameters.bg_rem === true || parameters.bg_asset !== undefined,
    backgroundId: parameters.bg_asset,
    force: parameters.force ?? false,
    download: parameters.download ?? false,
    images: typeof asked?.mask === 'string' ? [...images, asked.mask] : images,
    needsAuthorization: asked !== undefined || parameters.bg_rem === true || images.some(isRemote),
    generative: asked,
  };
}

export const withTailoring = (request: RenderRequest, tailoring?: Tailoring): RenderRequest =>
  tailoring ? { ...request, tailoring, images: [...request.images, ...tailoring.images] } : request;

/** The request as it applies to an asset that has this `focalPoint`. */
export function withFocalPoint(request: RenderRequest, focus: Point | null): RenderRequest {
  if (!focus || !request.followsFocalPoint) return request;
  return { ...request, edits: { ...request.edits, resize: { ...request.edits.resize, focus } } };
}

/** `w=300&q=80; w=800` as its parameter sets, each checked. */
export function parsePrewarmList(list: string): Pairs[] {
  const queries = list.split(';').map((set) => [...new URLSearchParams(set.trim())]);
  const sets = queries.filter((pairs) => pairs.length > 0);
  if (sets.length > 20)
    throw new BadInput(`config.render_on_upload: the limit is 20 parameter sets, got ${sets.length}`);
  try {
    for (const pairs of sets) parseRequest(pairs);
  } catch (error) {
    throw new BadInput(`config.render_on_upload: ${messageOf(error)}`);
  }
  return sets;
}

/** Without its undefined, false and zero members; undefined if that leaves nothing. */
function pruned<Part extends object>(part: Part, keepZero: (keyof Part)[] = []): Part | undefined {
  const kept = Object.entries(part).filter(
    ([key, value]) => value || (value === 0 && keepZero.includes(key as keyof Part)),
  );
  return kept.length > 0 ? (Object.fromEntries(kept) as Part) : undefined;
}

const only = (wanted: boolean | undefined): true | undefined => wanted || undefined;

function editsOf(p: Parameters): RenderRequest['edits'] {
  const text: Layer[] = p.txt
    ? [
        {
          type: 'text',
          text: p.txt,
          color: p.txt_color ?? '#ffffffff',
          font: p.txt_font,
          size: p.txt_size,
          gravity: p.txt_pos ?? 'center',
          x: p.txt_x,
          y: p.txt_y,
        },
      ]
    : [];
  const layers = [...(p.o ?? []), ...text].filter((layer) => layer.type === 'image' || layer.text.trim());
  const edits: RenderRequest['edits'] = {
    trim: only(p.trim && p.trim !== 'false'),
    region: p.crop && 'region' in p.crop ? p.crop.region : undefined,
    rotate: p.rot,
    flip: only(p.flip),
    flop: only(p.flop),
    resize: resizeOf(p),
    colour: pruned({
      brightness: p.bri,
      contrast: p.con,
      saturation: p.gray ? -100 : p.sat,
      hue: p.gray ? 0 : Math.round(p.hue ?? 0) % 360,
      tint: p.tint,
    }),
    blur: p.blur,
    sharpen: p.sharpen && Math.ceil(p.sharpen),
    padding: paddingOf(p),
    background: p.bg?.endsWith('00') ? undefined : p.bg,
    layers: layers.length > 0 ? layers : undefined,
    watermark: watermarkOf(p),
    border: p.border?.width
      ? { ...p.border, width: Math.max(1, Math.round(p.border.width * (p.dpr ?? 1))) }
      : undefined,
    corners: p.r,
  };
  return pruned(edits) ?? {};
}

function paddingOf({ pad, dpr = 1 }: Parameters): RenderPlan['padding'] {
  if (!pad || !Object.values(pad).some(Boolean)) return undefined;
  const scaled = (length: number): number => Math.round(length * dpr);
  return { top: scaled(pad.top), right: scaled(pad.right), bottom: scaled(pad.bottom), left: scaled(pad.left) };
}

const positionOf = ({ pos, crop }: Pick<Parameters, 'pos' | 'crop'>): Parameters['pos'] =>
  pos ?? (crop && 'pos' in crop ? crop.pos : undefined);

const cropsToShape = ({ width, height, aspect, fit }: NonNullable<RenderPlan['resize']>): boolean =>
  fit === undefined && Boolean(aspect ?? (width && height));

function resizeOf({ w, h, dpr = 1, ar, crop, k, no_enlarge, no_reduce, ...p }: Parameters): RenderPlan['resize'] {
  const scaled = (length: number | undefined): number | undefined => length && Math.max(1, Math.round(length * dpr));
  const width = scaled(w ?? (h && ar && h * ar));
  const height = scaled(h ?? (w && ar && w / ar));
  const aspect = (width ?? height) ? undefined : ar;
  if (!(width ?? height ?? aspect)) return undefined;
  const chosen = { ...crop, ...pruned({ fit: p.fit, pos: p.pos }) } as Pick<Parameters, 'fit' | 'pos'>;
  const fit = (aspect ?? (width && height)) ? (chosen.fit ?? 'cover') : undefined;
  const focus = fit === 'cover' ? p.fp : undefined;
  const position = !focus && (fit === 'cover' || fit === 'contain') ? chosen.pos : undefined;
  return pruned({
    width,
    height,
    aspect,
    fit: fit === 'cover' ? undefined : fit,
    position: position === 'center' ? undefined : position,
    focus,
    kernel: k === 'lanczos3' ? undefined : k,
    noEnlarge: only(no_enlarge),
    noReduce: only(no_reduce),
  });
}

function watermarkOf(p: Parameters): Watermark | undefined {
  if (!p.wm && !p.wm_text?.trim()) return undefined;
  const tiled = p.wm_mode === 'tiled';
  const watermark: Watermark = {
    ...(p.wm ? { image: p.wm } : { text: p.wm_text, color: p.wm_color ?? '#ffffffff' }),
    width: p.wm_w,
    height: p.wm_h,
    scale: (p.wm_w ?? p.wm_h) ? undefined : p.wm_scale,
    gravity: tiled ? undefined : (p.wm_pos ?? 'southeast'),
    density: tiled ? (p.wm_density ?? 4) : undefined,
    opacity: p.wm_opacity,
    rotate: p.wm_rot,
  };
  return pruned(watermark, ['scale', 'opacity']);
}
