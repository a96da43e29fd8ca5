import { DateTime } from 'luxon';
import type { Moment } from './capture.js';

const date = /(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)/g;
/** After the date there may be a word for "at", or for the half of the day. Milliseconds may follow the time. */
const time = /^\D{0,12}(\d\d?)([-_.:]?)(\d\d)\2(\d\d)(?:\d{3})?(?!\d)/;
const morning = /(?<![a-z])a\.?\s?m(?![a-z])|上午|午前|오전/i;
const afternoon = /(?<![a-z])p\.?\s?m(?![a-z])|下午|午後|오후/i;

/**
 * The date in a name such as WhatsApp, Signal, Telegram, cameras and screenshots give, whose files have often lost their
 * tags. Eight digits by themselves may be any number, so they count only with a time or with WhatsApp's counter.
 */
export function momentInName(name: string, now = DateTime.utc()): Moment | undefined {
  const moments = Array.from(name.matchAll(date), (match): Moment | undefined => {
    // Letters and digits that run into each other are a hash.
    if (/[a-f]$/.test(name.slice(0, match.index)) && !match[2]) return undefined;
    const [whole, year, separator, month, day] = match;
    const rest = name.slice(match.index + whole.length);
    const start = DateTime.utc(Number(year), Number(month), Number(day));
    const timed = /^-WA\d/i.test(rest) ? undefined : atTime(start, rest);
    // Google's camera names its files in UTC.
    if (timed) return { time: timed, knows: /PXL_$/.test(name.slice(0, match.index)) ? 'instant' : 'clock' };
    const isDate = separator ? !/^\d/.test(rest) : /^-WA\d/i.test(rest);
    return isDate ? { time: start, knows: 'clock', period: 'day' } : undefined;
  });
  return moments.find((moment) => moment?.time.isValid && moment.time < now.plus({ days: 1 }));
}

function atTime(day: DateTime, rest: string): DateTime | undefined {
  const [found, hours, separator, minute, second] = time.exec(rest) ?? [];
  // Digits that run on from the date for longer than a time does are an id.
  if (!found || (!separator && hours?.length !== 2) || /^\d{7}/.test(found)) return undefined;
  const around = rest.slice(0, found.length + 7);
  const half = afternoon.test(around) ? 12 : morning.test(around) ? 0 : undefined;
  const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + half;
  if (!day.isValid) return undefined;
  const moment = DateTime.utc(day.year, day.month, day.day, hour, Number(minute), Number(second));
  return moment.isValid ? moment : undefined;
}
