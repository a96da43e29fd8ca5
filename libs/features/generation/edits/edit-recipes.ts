import { hash } from 'node:crypto';
import type { Asset, ServedAsset } from '#assets';
import type { Tier } from '#billing';
import type { Extent, Rectangle, RenderPlan } from '#imaging';
import { BadInput } from '#platform';

/** What the image model is asked for. An empty text is a step with no description. */
export interface Generative {
  remove?: string;
  instruct?: string;
  background?: string;
  fill?: string;
  upscale?: '2k' | '4k';
  mask?: Rectangle | string;
  tier: Tier;
  async: boolean;
}

/** The parts of a render's request that bear on its edits. */
export interface EditRequest {
  request: {
    generative?: Generative;
    edits: Pick<RenderPlan, 'trim' | 'region' | 'resize' | 'rotate'>;
    cutout: boolean;
  };
  /** Holds the mask asset, by its id. */
  overlays: Map<string, Pick<Asset, 'fileId'>>;
}

/** One call on the image model. `mask` is an area of the source, or a mask asset's id. */
export type EditStep = { tier: Tier } & (
  | { kind: 'remove' | 'instruct' | 'background'; text: string; mask?: Rectangle | string }
  | { kind: 'fill'; text: string; extent: Extent }
  | { kind: 'upscale' }
);

/** A stored edit: one step, on the result of its parent or else on the framed original. */
export interface EditRecipe {
  digest: string;
  parent?: string;
  frame: Pick<RenderPlan, 'trim' | 'region'>;
  step: EditStep;
}

/** Only the shape counts, so that other sizes of it share the edit. The picture is turned after it is extended. */
function extentOf({ resize = {}, rotate = 0 }: Pick<RenderPlan, 'resize' | 'rotate'>): Extent {
  const turned = Math.round(rotate / 90) % 2 === 1;
  const [width, height] = turned ? [resize.height, resize.width] : [resize.width, resize.height];
  const aspect = width && height ? width / height : resize.aspect && (turned ? 1 / resize.aspect : resize.aspect);
  if (aspect) return { aspect: Number(aspect.toPrecision(3)) };
  if (width ?? height) return { width, height };
  throw new BadInput('gen_fill needs w, h or ar, to extend the picture to');
}

/** The edits that a request needs, in order. Each is named by all that it depends on. */
export function recipesFor(asset: ServedAsset, { request, overlays }: EditRequest): EditRecipe[] {
  const { generative, edits, cutout } = request;
  if (!generative) return [];
  if (!asset.picture) throw new BadInput(`Generative parameters are for pictures, and this asset is ${asset.mimeType}`);
  const { remove, instruct, background, fill, upscale, mask, tier } = generative;
  const frame = { trim: edits.trim, region: edits.region };
  if (mask && (remove ?? instruct ?? background) === undefined)
    throw new BadInput('gen_mask confines gen_rem, mimi or mimi_bg, and none of them is given');
  if (remove === '' && !mask) throw new BadInput('gen_rem must describe the object, unless gen_mask marks it');
  if (cutout && (background ?? fill ?? frame.trim ?? frame.region) !== undefined)
    throw new BadInput('bg_rem and bg_asset cannot follow an edit that has mimi_bg, gen_fill, trim or a crop region');

  const steps: (EditStep | false)[] = [
    remove !== undefined && { kind: 'remove', text: remove, mask, tier },
    instruct !== undefined && { kind: 'instruct', text: instruct, mask, tier },
    background !== undefined && { kind: 'background', text: background, mask, tier },
    fill !== undefined && { kind: 'fill', text: fill, extent: extentOf(edits), tier },
    upscale !== undefined && { kind: 'upscale', tier: upscale === '4k' ? '4k' : 'standard' },
  ];
  const recipes: EditRecipe[] = [];
  for (const step of steps.filter((step) => step !== false)) {
    const parent = recipes.at(-1)?.digest;
    const named = typeof mask === 'string' && 'mask' in step ? { ...step, mask: overlays.get(mask)?.fileId } : step;
    const digest = hash('sha256', JSON.stringify([asset.fileId, frame, parent, named])).slice(0, 32);
    recipes.push({ digest, parent, frame, step });
  }
  return recipes;
}
