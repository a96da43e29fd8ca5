import type { Tier } from '#billing';
import type { Size } from '#platform';

export const longSides: Record<Tier, number> = { lite: 1024, standard: 2048, '4k': 4096 };

/** Exactly the ratio, with the long side as near the tier's as whole pixels allow. */
export function exactSize(ratio: string, tier: Tier): Size {
  const [across = 1, down = 1] = ratio.split(':').map(Number);
  const unit = Math.round(longSides[tier] / Math.max(across, down));
  return { width: across * unit, height: down * unit };
}

/** Of the sizes that a provider takes, the nearest in shape and then to the tier. With none listed, it takes any. */
export function nearestSize(offered: Size[], shape: Size, tier: Tier): Size {
  const side = longSides[tier];
  const misfit = ({ width, height }: Size): number =>
    100 * Math.abs(Math.log((width * shape.height) / (height * shape.width))) +
    Math.abs(Math.log(Math.max(width, height) / side));
  // Diffusion models work in blocks of 64 pixels.
  const blocks = (length: number): number =>
    Math.max(256, 64 * Math.round((length * side) / Math.max(shape.width, shape.height) / 64));
  return (
    offered.toSorted((a, b) => misfit(a) - misfit(b))[0] ?? { width: blocks(shape.width), height: blocks(shape.height) }
  );
}
