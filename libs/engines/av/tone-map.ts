import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type HdrTransfer = 'pq' | 'hlg';
type Rgb = [number, number, number];

/** In nits, from ITU-R BT.2408. */
const referenceWhite = 203;
/** HLG adapts to its display. Phones fill its whole range, and for a brighter display their light tones would merge here. */
const peaks = { pq: 1000, hlg: 400 };
/** Light up to this share of white is left as it is. */
const knee = 0.5;
const gridSize = 33;

const each = ([r, g, b]: Rgb, change: (sample: number) => number): Rgb => [change(r), change(g), change(b)];
const dot = (a: Rgb, b: Rgb): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The EOTFs of BT.2100: from a signal to nits. */
const toLight: Record<HdrTransfer, (signal: Rgb) => Rgb> = {
  pq: (signal) =>
    each(signal, (sample) => {
      const power = sample ** (1 / 78.84375);
      return 10_000 * (Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125);
    }),
  hlg(signal) {
    const scene = each(signal, (sample) =>
      sample <= 0.5 ? sample ** 2 / 3 : (Math.exp((sample - 0.55991073) / 0.17883277) + 0.28466892) / 12,
    );
    return each(scene, (sample) => peaks.hlg * dot(scene, [0.2627, 0.678, 0.0593]) ** 0.03 * sample);
  },
};

/** An extended Reinhard curve above the knee, which brings the peak to white. */
function compressed(level: number, peak: number): number {
  if (level <= knee) return level;
  const over = (level - knee) / (1 - knee);
  const most = (peak / referenceWhite - knee) / (1 - knee);
  return Math.min(1, knee + ((1 - knee) * over * (1 + over / most ** 2)) / (1 + over));
}

/** A BT.2100 colour as sRGB. The three samples are scaled alike, so that a bright colour keeps its hue. */
export function toneMapped(transfer: HdrTransfer, signal: Rgb): Rgb {
  const wide = each(toLight[transfer](signal), (nits) => nits / referenceWhite);
  const red = dot(wide, [1.6605, -0.5876, -0.0728]);
  const green = dot(wide, [-0.1246, 1.1329, -0.0083]);
  const blue = dot(wide, [-0.0182, -0.1006, 1.1187]);
  const narrow = each([red, green, blue], (sample) => Math.max(0, sample));
  const level = Math.max(...narrow, 1e-9);
  return each(narrow, (sample) => {
    const light = (sample * compressed(level, peaks[transfer])) / level;
    return light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;
  });
}

const tables = new Map<HdrTransfer, string>();
process.once('exit', () => tables.forEach((path) => rmSync(dirname(path), { recursive: true, force: true })));

/**
 * The path of that mapping as a 3D lookup table. With it every build of ffmpeg gives the same colours: some lack zimg, and
 * the scaler of the others takes seconds to set up its own mapping.
 */
export function toneMapTable(transfer: HdrTransfer): string {
  const known = tables.get(transfer);
  if (known && existsSync(known)) return known;
  const rows = Array.from({ length: gridSize ** 3 }, (_, at) => {
    const signal = each([0, 1, 2], (axis) => (Math.floor(at / gridSize ** axis) % gridSize) / (gridSize - 1));
    return toneMapped(transfer, signal)
      .map((sample) => sample.toFixed(4))
      .join(' ');
  });
  const path = join(mkdtempSync(join(tmpdir(), 'safelight-')), `${transfer}.cube`);
  writeFileSync(path, `LUT_3D_SIZE ${gridSize}\n${rows.join('\n')}\n`);
  tables.set(transfer, path);
  return path;
}
