import { Unavailable } from '#platform';
import { numberIn } from '../values.js';
import type { FileFacts } from '../wishes.js';
import type { Step } from './steps.js';

/** In seconds of the whole video. */
export interface Clip {
  start?: number;
  end?: number;
}

/** Where the file is yet to be found, any length serves to check the URL. */
export function durationOf({ format, duration }: FileFacts): number {
  if (format !== undefined && duration === undefined)
    throw new Unavailable('This asset is still being checked', { retryAfterSeconds: 2 });
  return duration ?? 10;
}

/** Each step's `so`, `eo` and `du` cut what the steps before it have left. */
export function clipOf(steps: Step[], facts: FileFacts): Clip {
  const clip: Clip = {};
  for (const { values } of steps) {
    const from = clip.start ?? 0;
    /** Seconds, or a percentage such as `35p`. */
    const timeIn = (key: string): number | undefined => {
      const value = values.get(key);
      if (value === undefined || (key === 'so' && value === 'auto')) return undefined;
      const percent = /^(.*)[p%]$/s.exec(value)?.[1];
      return percent
        ? (numberIn(`${key}_`, percent, 0, 100) / 100) * ((clip.end ?? durationOf(facts)) - from)
        : numberIn(`${key}_`, value, 0, 1e7);
    };
    const [so, eo, du] = ['so', 'eo', 'du'].map(timeIn);
    const start = so ?? (eo === undefined || du === undefined ? undefined : Math.max(0, eo - du));
    const end = eo ?? (du === undefined ? undefined : (start ?? 0) + du);
    if (start !== undefined) clip.start = from + start;
    if (end !== undefined) clip.end = Math.min(clip.end ?? Infinity, from + end);
  }
  return clip;
}
