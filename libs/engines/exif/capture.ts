import { DateTime } from 'luxon';

/** A time, as far as its source tells it. */
export interface Moment {
  /** In UTC, unless both are known. */
  time: DateTime;
  /** The clock's reading where it was taken, the instant, or both and so the offset. */
  knows: 'clock' | 'instant' | 'both';
  /** Only this much is given, and `time` is its start. */
  period?: 'year' | 'month' | 'day';
}

/** When a picture was taken. */
export interface Capture {
  /** Where only the clock is known, its reading as UTC. */
  captureDate: Date | null;
  /** The camera's own clock, such as `2024-03-01T07:00:00`. */
  captureLocalTime: string | null;
  /** Such as `+09:00`. */
  captureOffset: string | null;
}

export const noCapture: Capture = { captureDate: null, captureLocalTime: null, captureOffset: null };

/** As text, these sort by time. */
export const clockOf = (time: DateTime): string => time.toISO({ includeOffset: false, precision: 'second' }) ?? '';

export const captureOf = ({ time, knows }: Moment): Capture => ({
  captureDate: time.toJSDate(),
  captureLocalTime: knows === 'instant' ? null : clockOf(time),
  captureOffset: knows === 'both' ? time.toFormat('ZZ') : null,
});

/** From ISO 8601. A time that ends in Z is only an instant, and one with no offset only a clock's reading. */
export function parseCapture(text: string): Capture {
  const time = DateTime.fromISO(text, { zone: 'utc', setZone: true });
  const hasOffset = /[+-]\d\d:\d\d$/.test(text);
  return captureOf({ time, knows: text.endsWith('Z') ? 'instant' : hasOffset ? 'both' : 'clock' });
}

/** What `parseCapture` reads. */
export function formatCapture({ captureDate, captureLocalTime, captureOffset }: Capture): string | undefined {
  if (!captureDate || !captureLocalTime) return captureDate?.toISOString();
  return `${captureLocalTime}${captureDate.toISOString().slice(-5, -1)}${captureOffset ?? ''}`;
}
