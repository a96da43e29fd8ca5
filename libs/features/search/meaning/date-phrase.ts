import type { ParsedComponents } from 'chrono-node';
import { casual } from 'chrono-node/en';
import { DateTime } from 'luxon';

interface Found {
  index: number;
  text: string;
  from: DateTime;
  to: DateTime;
}

type Unit = 'day' | 'week' | 'month' | 'year';

const whole = (time: DateTime, unit: Unit): Pick<Found, 'from' | 'to'> => ({
  from: time.startOf(unit),
  to: time.startOf(unit).plus({ [unit]: 1 }),
});

/** Periods that count back from now. The library would make each a single day. */
function relative(query: string, now: DateTime): Found | undefined {
  const match =
    /\b(?:(today|yesterday)|(?:the )?(this|last|past) (?:(\d{1,3}) )?(day|week|month|year)s?|(\d{1,3}) (day|week|month|year)s? ago)\b/i.exec(
      query,
    );
  if (!match) return undefined;
  const [, day, which, count, unit = 'day', ago, agoUnit = 'day'] = match.map((part: string | undefined) =>
    part?.toLowerCase(),
  );
  const found = { index: match.index, text: match[0] };
  if (count ?? which === 'past')
    return { ...found, from: now.minus({ [unit]: Number(count ?? 1) }).startOf('day'), to: whole(now, 'day').to };
  const [back, size] = ago ? [Number(ago), agoUnit] : [Number(day === 'yesterday' || which === 'last'), unit];
  return { ...found, ...whole(now.minus({ [size]: back }), size as Unit) };
}

/** A range with no year is the latest that has begun. One end's year settles the other's. */
function periodOf(start: ParsedComponents, end: ParsedComponents, now: DateTime): Pick<Found, 'from' | 'to'> {
  const inYear = (part: ParsedComponents, year: number): Pick<Found, 'from' | 'to'> => {
    const hasDay = part.isCertain('day');
    return whole(
      now.set({ year, month: part.get('month') ?? 1, day: hasDay ? (part.get('day') ?? 1) : 1 }),
      hasDay ? 'day' : 'month',
    );
  };
  const yearOf = (part: ParsedComponents): number | null => (part.isCertain('year') ? part.get('year') : null);
  const wraps = Number(inYear(end, now.year).to <= inYear(start, now.year).from);
  const lastYear = yearOf(end);
  const latest = now.year - Number(inYear(start, now.year).from > now);
  const firstYear = yearOf(start) ?? (lastYear === null ? latest : lastYear - wraps);
  const ends = [inYear(start, firstYear), inYear(end, lastYear ?? firstYear + wraps)];
  return {
    from: DateTime.min(...ends.map(({ from }) => from)) ?? now,
    to: DateTime.max(...ends.map(({ to }) => to)) ?? now,
  };
}

/** A day or a month. "May" and "march" are also words, so one with no year needs a preposition. */
function calendar(given: string, now: DateTime): Found | undefined {
  // The library knows a range only by "to". The words keep their places.
  const query = given.replace(/\bbetween ((?:\w+,? ){1,3})and\b/i, '   from $1 to');
  for (const { index, text, start, end } of casual.parse(query, { instant: now.toJSDate(), timezone: now.offset })) {
    const introduced =
      /\b(in|on|during|from|since|before|after)\s+$/i.test(query.slice(0, index)) || /^(in|on|from)\b/i.test(text);
    const looksLikeDate = /[a-z]{3}|\d{4}/i.test(text) && !/\b(now|night|morning|evening)/i.test(text);
    if (!start.isCertain('month') || !looksLikeDate || !(introduced || /\d{4}/.test(text))) continue;
    const period = periodOf(start, end ?? start, now);
    const [until = '', year] = /^ +(?:to|until) ((?:19|20)\d\d)\b/i.exec(query.slice(index + text.length)) ?? [];
    const to = year ? DateTime.max(period.to, whole(now.set({ year: Number(year) }), 'year').to) : period.to;
    return { index, text: given.slice(index, index + text.length + until.length), from: period.from, to };
  }
  return undefined;
}

/** A number by itself may be anything, so a year needs a preposition too. */
function years(query: string, now: DateTime): Found | undefined {
  const match =
    /(?<=\b(?:in|during|from|since|before|after|between) )((?:19|20)\d\d)(?:(?: to | until | and |[-–])((?:19|20)\d\d))?\b/i.exec(
      query,
    );
  if (!match) return undefined;
  const named = [Number(match[1]), Number(match[2] ?? match[1])];
  const of = (year: number): Pick<Found, 'from' | 'to'> => whole(now.set({ year }), 'year');
  return { index: match.index, text: match[0], from: of(Math.min(...named)).from, to: of(Math.max(...named)).to };
}

export interface DatePhrase {
  /** The date's own words. */
  text: string;
  /** The first and the last of the query's words that belong to it, with any preposition. */
  first: number;
  last: number;
  /** The other words say no more than "photos". */
  isAlone: boolean;
  from?: DateTime;
  /** It is not included. */
  to?: DateTime;
}

/** Finds a phrase such as "last week" or "in August 2022" among the words of a query. */
export function findDatePhrase(words: string[], zone: string, instant = new Date()): DatePhrase | undefined {
  const query = words.join(' ');
  const now = DateTime.fromJSDate(instant, { zone });
  const found = relative(query, now) ?? calendar(query, now) ?? years(query, now);
  if (!found) return undefined;
  const { index, text } = found;
  const [lead = '', word = ''] =
    /(?:\b(?:taken|shot|captured) )?(?:\b(in|on|during|from|of|since|before|after|between) )?$/i.exec(
      query.slice(0, index),
    ) ?? [];
  const wordAt = (offset: number): number => query.slice(0, offset).split(' ').length - 1;
  const first = wordAt(index - lead.length);
  const last = wordAt(index + text.length);
  const rest = words.toSpliced(first, last - first + 1).join(' ');
  const [from, to] = { since: [found.from], after: [found.to], before: [undefined, found.from] }[
    word.toLowerCase()
  ] ?? [found.from, found.to];
  return {
    text,
    first,
    last,
    isAlone: /^(all |my |the )*(photos?|pictures?|images?|everything)?$/i.test(rest),
    from,
    to,
  };
}
