import sharp, { type OverlayOptions } from 'sharp';
import { messageOf, type Size } from '#platform';
import { transparent } from '../canvas.js';
import type { Pixels } from '../picture.js';
import { fromPixels, toPixels } from '../pixels.js';
import type { TextLayer } from '../plan.js';
import { escapeMarkup } from './fonts.js';

export type TextStyle = Pick<TextLayer, 'text' | 'color' | 'font' | 'shadow' | 'outline' | 'bgColor'> & {
  size: number;
  align?: 'left' | 'centre' | 'right';
};

export function asOverlay({ data, width, height, channels }: Pixels): OverlayOptions {
  return { input: data, raw: { width, height, channels }, limitInputPixels: false };
}

/** Draws plain text, wrapped to the room's width. Text with nothing visible gives nothing. */
export async function drawText(style: TextStyle, room: Size): Promise<Pixels | undefined> {
  const { text, font = 'sans-serif', align = 'centre', shadow, outline, bgColor } = style;
  // What is far larger than the picture would be cut off anyway, and must not take the memory first.
  const byLines = (2 * room.height) / text.split('\n').length;
  const byArea = Math.sqrt((2 * room.width * room.height) / text.length);
  const size = Math.max(1, Math.floor(Math.min(style.size, room.width, byLines, byArea)));
  const stroke = outline ? Math.ceil(size / 20) : 0;
  const drop = shadow ? Math.ceil(size / 16) : 0;
  const padding = Math.max(stroke + 3 * drop, bgColor ? Math.ceil(size / 4) : 0);
  const letters = (colour: string): Promise<Pixels> => {
    const markup = `<span foreground="${colour}">${escapeMarkup(text)}</span>`;
    const wrapping = { width: Math.max(1, room.width - 2 * padding), wrap: 'word-char', align } as const;
    const image = sharp({ text: { text: markup, font: `${font} ${size}`, ...wrapping, rgba: true, dpi: 72 } });
    return toPixels(image);
  };

  const face = await letters(style.color).catch((error: unknown) => {
    if (!/no text to render/.test(messageOf(error))) throw error;
  });
  if (!face || padding === 0) return face ?? undefined;

  const padded = { width: face.width + 2 * padding, height: face.height + 2 * padding };
  const sheet = (background: string, layers: OverlayOptions[]): Promise<Pixels> =>
    toPixels(sharp({ create: { ...padded, channels: 4, background } }).composite(layers));
  const at = (pixels: Pixels, x: number, y: number): OverlayOptions => ({
    ...asOverlay(pixels),
    left: padding + Math.round(x),
    top: padding + Math.round(y),
  });
  const layers: OverlayOptions[] = [];
  if (shadow) {
    const dropped = await sheet(transparent, [at(await letters(shadow), drop, drop)]);
    layers.push(asOverlay(await toPixels(fromPixels(dropped).blur(Math.min(drop, 20)))));
  }
  if (outline) {
    const rim = await letters(outline);
    for (let angle = 0; angle < 12; angle++)
      layers.push(at(rim, stroke * Math.cos((angle * Math.PI) / 6), stroke * Math.sin((angle * Math.PI) / 6)));
  }
  return sheet(bgColor ?? transparent, [...layers, at(face, 0, 0)]);
}
