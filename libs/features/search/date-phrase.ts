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

/** A day or a month. "May" and "march" are also words, so one with no year needs a preposition. */
function calendar(query: string, now: DateTime): Found | undefined {
  for (const { index, text, start, end } of casual.parse(query, { instant: now.toJSDate(), timezone: now.offset })) {
    const introduced =
      /\b(in|on|during|from|since|before|after)\s+$/i.test(query.slice(0, index)) || /^(in|on|from)\b/i.test(text);
    const looksLikeDate = /[a-z]{3}|\d{4}/i.test(text) && !/\b(now|night|morning|evening)/i.test(text);
    if (!start.isCertain('month') || !looksLikeDate || !(introduced || /\d{4}/.test(text))) continue;
    const [first, last] = [start, end ?? start].map((part) => {
      const time = now.set({
        year: part.isCertain('year') ? (part.get('year') ?? 0) : now.year,
        month: part.get('month') ?? 1,
        day: part.isCertain('day') ? (part.get('day') ?? 1) : 1,
      });
      const past = !part.isCertain('year') && time > now ? time.minus({ years: 1 }) : time;
      return whole(past, part.isCertain('day') ? 'day' : 'month');
    });
    if (first && last) return { index, text, from: first.from, to: last.to };
  }
  return undefined;
}

/** A number by itself may be anything, so a year needs a preposition too. */
function year(query: string, now: DateTime): Found | undefined {
  const match = /(?<=\b(?:in|during|from|since|before|after) )(?:19|20)\d\d\b/i.exec(query);
  return match
    ? { index: match.index, text: match[0], ...whole(now.set({ year: Number(match[0]) }), 'year') }
    : undefined;
}

/** Takes a phrase such as "last week" or "in August 2022" out of a query. `to` is not included. */
export function splitDatePhrase(
  given: string,
  zone: string,
  instant = new Date(),
): { query: string; from?: DateTime; to?: DateTime } {
  const query = given.replace(/\s+/g, ' ');
  const now = DateTime.fromJSDate(instant, { zone });
  const found = relative(query, now) ?? calendar(query, now) ?? year(query, now);
  if (!found) return { query };
  const before = query.slice(0, found.index);
  const [lead = '', word = ''] =
    /(?:\b(?:taken|shot|captured) )?(?:\b(in|on|during|from|of|since|before|after) )?$/i.exec(before) ?? [];
  const rest = `${before.slice(0, before.length - lead.length)} ${query.slice(found.index + found.text.length)}`
    .replace(/\s+/g, ' ')
    .trim();
  const [from, to] = { since: [found.from], after: [found.to], before: [undefined, found.from] }[
    word.toLowerCase()
  ] ?? [found.from, found.to];
  return {
    query: /^(all |my |the )*(photos?|pictures?|images?|everything)?$/i.test(rest) ? '' : rest,
    from,
    to,
  };
}
