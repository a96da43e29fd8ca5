import { spansOf, type Media } from '#av';
import type { FrameFaces } from '#faces';
import type { FrameDecoding } from './asset-inputs.js';

/** Few frames at a time, since the `face` pool has little memory. */
export const faceFrameDecoding: FrameDecoding = { maxSide: 1280, pixelsPerRun: 8e6 };

/** The frames of a video in which faces are looked for. The poster stands for its span, so that its crops can keep them. */
export function faceFramesOf({ duration, posterTime = -1 }: Media): Omit<FrameFaces, 'faces'>[] {
  return spansOf(duration, { seconds: 2, most: 100 }).map((span) => {
    const isPoster = span.start <= posterTime && posterTime < span.end;
    const middle = Math.round(50 * (span.start + span.end)) / 100;
    return { span, isPoster, time: isPoster ? posterTime : middle };
  });
}
