import type { Asset } from '../api/client.js';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;

export function bytes(size: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, size)) / 3));
  const amount = (size / 1000 ** power).toLocaleString(undefined, { maximumSignificantDigits: 3 });
  return `${amount} ${['B', 'kB', 'MB', 'GB', 'TB'][power] ?? ''}`;
}

export function clock(seconds: number): string {
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return clock.replace(/^(00:)?0?/, '');
}

const momentStyle = { dateStyle: 'medium', timeStyle: 'short' } as const;

export const moment = (time: string): string => new Date(time).toLocaleString(undefined, momentStyle);

export const nameOf = (asset: { title: string | null; originalName: string }): string =>
  asset.title?.trim() ? asset.title : asset.originalName;

/** Most models begin with their maker's name already. */
export function cameraOf({
  cameraMake,
  cameraModel,
}: {
  cameraMake: string | null;
  cameraModel: string | null;
}): string {
  const maker = cameraMake?.split(' ')[0]?.toLowerCase();
  return (maker && cameraModel?.toLowerCase().startsWith(maker) ? [cameraModel] : [cameraMake, cameraModel])
    .filter(Boolean)
    .join(' ');
}

/** `2030-01` in words. */
export const monthName = (month: string): string =>
  new Date(`${month}-15`).toLocaleDateString(undefined, { month: 'long', year: 'numeric' });

/** As the API rounds it. */
export const dollars = (micro: number): string => `$${(Math.floor((micro + 50) / 100) / 10_000).toFixed(4)}`;

/** By the camera's own clock, wherever the viewer is. */
export function taken(asset: Pick<Asset, 'captureDate' | 'captureLocalTime' | 'captureOffset'>): string | null {
  const { captureDate, captureLocalTime, captureOffset } = asset;
  if (!captureLocalTime) return captureDate && moment(captureDate);
  const clock = new Date(`${captureLocalTime}Z`).toLocaleString(undefined, { ...momentStyle, timeZone: 'UTC' });
  return captureOffset ? `${clock} (UTC${captureOffset})` : clock;
}

/** What a `datetime-local` field holds, with the viewer's offset at that time. */
export function withOffset(clock: string): string {
  const minutes = -new Date(clock).getTimezoneOffset();
  const offset = new Date(60_000 * Math.abs(minutes)).toISOString().slice(11, 16);
  return `${clock.padEnd(19, ':00')}${minutes < 0 ? '-' : '+'}${offset}`;
}
