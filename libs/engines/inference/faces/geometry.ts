import type { Affine } from '../raster.js';

export type Point = [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Detection extends Box {
  score: number;
  /** The eyes, the tip of the nose and the corners of the mouth, each pair from the picture's left. */
  points: Point[];
}

/** How much of the smaller box lies within the other, from 0 to 1. */
export function overlapOf(a: Box, b: Box): number {
  const across = Math.max(0, Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left));
  const down = Math.max(0, Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top));
  return (across * down) / Math.min(a.width * a.height, b.width * b.height);
}

/** Non-maximum suppression. A box that lies mostly within a better one is the same face. */
export function suppressOverlaps<Found extends Box & { score: number }>(found: Found[]): Found[] {
  const kept: Found[] = [];
  for (const box of found.toSorted((a, b) => b.score - a.score))
    if (kept.every((other) => overlapOf(box, other) < 0.5)) kept.push(box);
  return kept;
}

/** Where the five points lie in the 112 px square that recognition models are trained on. */
export const template: Point[] = [
  [38.2946, 51.6963],
  [73.5318, 51.5014],
  [56.0252, 71.7366],
  [41.5493, 92.3655],
  [70.7299, 92.2041],
];

/**
 * The turn, scale and shift that take the template onto a face's points. It is the inverse of the least-squares fit of
 * the points to the template, as in OpenCV. A fit in the other direction would crop a turned face more tightly.
 */
export function alignment(points: Point[]): Affine {
  const centreOf = (all: Point[]): Point =>
    all.reduce<Point>(([x, y], [u, v]) => [x + u / all.length, y + v / all.length], [0, 0]);
  const [fromX, fromY] = centreOf(template);
  const [toX, toY] = centreOf(points);
  let along = 0;
  let around = 0;
  let spread = 0;
  for (const [index, [u, v]] of template.entries()) {
    const [x, y] = points[index] ?? [toX, toY];
    along += (u - fromX) * (x - toX) + (v - fromY) * (y - toY);
    around += (u - fromX) * (y - toY) - (v - fromY) * (x - toX);
    spread += (x - toX) ** 2 + (y - toY) ** 2;
  }
  const factor = spread / (along ** 2 + around ** 2);
  const cos = along * factor;
  const sin = around * factor;
  return [cos, -sin, toX - cos * fromX + sin * fromY, sin, cos, toY - sin * fromX - cos * fromY];
}

/** The alignment as `sample` takes it. The points count from the centre of the first pixel, and `sample` from its corner. */
export function alignedCrop(points: Point[]): Affine {
  const [a, b, c, d, e, f] = alignment(points);
  return [a, b, c + (1 - a - b) / 2, d, e, f + (1 - d - e) / 2];
}

/** In degrees, by geometry alone: roll from the alignment, and yaw from how far the nose is off the middle of the face. */
export function poseOf(points: Point[]): { yaw: number; roll: number } {
  const [cos, , x, sin, , y] = alignment(points);
  const [left = 0, right = 0, nose = 0, mouthLeft = 0, mouthRight = 0] = points.map(
    ([u, v]) => (u - x) * cos + (v - y) * sin,
  );
  // The tip of a nose stands out by about half the distance between the eyes.
  const yaw = Math.atan2(nose - (left + right + mouthLeft + mouthRight) / 4, 0.5 * Math.abs(right - left));
  return { yaw: Math.round((yaw * 180) / Math.PI), roll: Math.round((Math.atan2(sin, cos) * 180) / Math.PI) };
}
