import type { Affine } from '../raster.js';

/** A line of text: its centre, its size, and the angle of its baseline in radians. */
export interface Region {
  x: number;
  y: number;
  length: number;
  thickness: number;
  angle: number;
  /** How sure the detector is that it is text. */
  likelihood: number;
}

const inkLevel = 0.3;
const minConfidence = 0.5;
const margin = 1.6;

/** The patches of a detector's map in which there is text, each as the box that fits it. */
export function findRegions(map: Float32Array, width: number): Region[] {
  const seen = new Uint8Array(map.length);
  const regions: Region[] = [];
  for (let start = 0; start < map.length; start++) {
    if (seen[start] || !((map[start] ?? 0) > inkLevel)) continue;
    const patch = [start];
    seen[start] = 1;
    for (const at of patch) {
      for (const next of [at - width, at + width, at % width ? at - 1 : -1, (at + 1) % width ? at + 1 : -1]) {
        if (seen[next] === 0 && (map[next] ?? 0) > inkLevel) seen[next] = patch.push(next) && 1;
      }
    }
    const likelihood = patch.reduce((sum, at) => sum + (map[at] ?? 0), 0) / patch.length;
    if (patch.length >= 12 && likelihood >= minConfidence) regions.push({ ...boxAround(patch, width), likelihood });
  }
  return regions;
}

function boxAround(patch: number[], width: number): Omit<Region, 'likelihood'> {
  const xs = patch.map((at) => (at % width) + 0.5);
  const ys = patch.map((at) => Math.floor(at / width) + 0.5);
  const mean = (of: (x: number, y: number) => number): number =>
    xs.reduce((sum, x, index) => sum + of(x, ys[index] ?? 0), 0) / xs.length;
  const meanX = mean((x) => x);
  const meanY = mean((_, y) => y);
  const xx = mean((x) => (x - meanX) ** 2);
  const yy = mean((_, y) => (y - meanY) ** 2);
  const xy = mean((x, y) => (x - meanX) * (y - meanY));
  // A patch that is nearly square, such as one letter, has no direction of its own.
  const angle = Math.hypot(xx - yy, 2 * xy) > 0.6 * (xx + yy) ? Math.atan2(2 * xy, xx - yy) / 2 : 0;
  const extent = (cos: number, sin: number): [middle: number, size: number] => {
    const places = xs.map((x, index) => x * cos + (ys[index] ?? 0) * sin);
    const least = places.reduce((a, b) => Math.min(a, b));
    const most = places.reduce((a, b) => Math.max(a, b));
    return [(least + most) / 2, most - least + 1];
  };
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const [along, length] = extent(cos, sin);
  const [across, thickness] = extent(-sin, cos);
  // The detector is trained to mark only the core of a line.
  const growth = (margin * length * thickness) / (length + thickness);
  const centre = { x: along * cos - across * sin, y: along * sin + across * cos };
  return { ...centre, length: length + growth, thickness: thickness + growth, angle };
}

/** Takes a straight picture of a line, of this size, to the line's place. */
export function transformOf({ x, y, length, thickness, angle }: Region, width: number, height: number): Affine {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const along = length / width;
  const across = thickness / height;
  const left = x - (cos * length - sin * thickness) / 2;
  const top = y - (sin * length + cos * thickness) / 2;
  return [cos * along, -sin * across, left, sin * along, cos * across, top];
}

/** Lines as rows of text: a column is read to its end before the next, and what lies side by side within one is a row. */
export function readingOrder<Line extends Region>(lines: Line[]): Line[][] {
  const skew = lines.map(({ angle }) => angle).sort((a, b) => a - b)[lines.length >> 1] ?? 0;
  const across = ({ x, y, length }: Line): [number, number] => [x * Math.cos(skew) + y * Math.sin(skew), length / 2];
  const down = ({ x, y, thickness }: Line): [number, number] => [
    y * Math.cos(skew) - x * Math.sin(skew),
    thickness / 4,
  ];

  /** Groups with clear space between them along an axis, and the widest such space. */
  function split(group: Line[], axis: typeof down): { parts: Line[][]; gaps: number[] } {
    const parts: Line[][] = [];
    const gaps: number[] = [];
    let end = -Infinity;
    for (const line of group.toSorted((a, b) => axis(a)[0] - axis(a)[1] - (axis(b)[0] - axis(b)[1]))) {
      const [middle, reach] = axis(line);
      if (middle - reach > end && parts.push([]) > 1) gaps.push(middle - reach - end);
      parts.at(-1)?.push(line);
      end = Math.max(end, middle + reach);
    }
    return { parts, gaps };
  }

  function order(group: Line[]): Line[][] {
    const rows = split(group, down);
    const columns = split(group, across).parts;
    // Short pieces side by side are the cells of a table or a receipt, which are read across.
    const isProse = (column: Line[]): boolean =>
      column.filter(({ length, thickness }) => length > 12 * thickness).length >= 3;
    if (columns.filter(isProse).length > 1) return columns.flatMap(order);
    if (rows.parts.length > 1) {
      const cut = rows.gaps.indexOf(Math.max(...rows.gaps)) + 1;
      return [rows.parts.slice(0, cut).flat(), rows.parts.slice(cut).flat()].flatMap(order);
    }
    return [
      columns.flatMap((column) =>
        column.toSorted((a, b) =>
          Math.abs(down(a)[0] - down(b)[0]) > 2 * down(a)[1] ? down(a)[0] - down(b)[0] : across(a)[0] - across(b)[0],
        ),
      ),
    ];
  }
  return lines.length > 0 ? order(lines) : [];
}
