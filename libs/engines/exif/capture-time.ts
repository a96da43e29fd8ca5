import zoneAt from '@photostructure/tz-lookup';
import { DateTime, FixedOffsetZone } from 'luxon';
import { textOf, type Position, type Tags } from './tags.js';

interface Candidate {
  tag: string;
  offset?: string;
  fraction?: string;
  /** The format defines it as UTC. */
  utc?: true;
}

/** Best first. `ModifyDate` is not among them: editors overwrite it. */
const candidates: Candidate[] = [
  { tag: 'EXIF:DateTimeOriginal', offset: 'EXIF:OffsetTimeOriginal', fraction: 'EXIF:SubSecTimeOriginal' },
  { tag: 'XMP:DateTimeOriginal' },
  { tag: 'QuickTime:CreationDate' },
  { tag: 'QuickTime:DateTimeOriginal' },
  { tag: 'MakerNotes:DateTimeOriginal' },
  { tag: 'Composite:DateTimeCreated' },
  { tag: 'XMP:DateCreated' },
  { tag: 'Composite:DateTimeOriginal' },
  { tag: 'EXIF:CreateDate', offset: 'EXIF:OffsetTimeDigitized', fraction: 'EXIF:SubSecTimeDigitized' },
  { tag: 'XMP:CreateDate' },
  { tag: 'QuickTime:CreateDate', utc: true },
  { tag: 'Matroska:DateTimeOriginal', utc: true },
  { tag: 'RIFF:DateTimeOriginal' },
  { tag: 'Composite:GPSDateTime', utc: true },
  { tag: 'XMP:GPSDateTime', utc: true },
  { tag: 'IPTC:DateCreated' },
];

const pattern =
  /^(\d{4})[:/-](\d\d?)[:/-](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)?)?\s*(Z|[+-]\d\d(?::?\d\d)?)?(?: DST)?$/;
/** What a camera or a container writes when its clock was never set. */
const unsetClock = /^(1904|1970)\D01\D01(.00:00:00|$)/;

function fixedZone(offset = ''): FixedOffsetZone | undefined {
  const [, sign, hours, minutes = '0'] =
    /^([+-])(0\d|1[0-4])(?::?([0-5]\d))?$/.exec(offset === 'Z' ? '+00' : offset) ?? [];
  return sign ? FixedOffsetZone.instance((Number(hours) * 60 + Number(minutes)) * (sign === '-' ? -1 : 1)) : undefined;
}

/** The best valid date. Its zone is its offset, else the zone at the position, else UTC: never this machine's. */
export function captureTime(tags: Tags, position: Position | null): Date | null {
  for (const { tag, offset = '', fraction = '', utc } of candidates) {
    const text = textOf(tags[tag]) ?? '';
    const [, year, month, day, hour = 0, minute = 0, second = 0, digits, suffix] = pattern.exec(text) ?? [];
    if (!(Number(year) >= 1826 && Number(year) < 2200) || unsetClock.test(text)) continue;
    const zone =
      fixedZone(suffix) ??
      fixedZone(textOf(tags[offset])) ??
      (position && !utc ? zoneAt(position.lat, position.lon) : 'utc');
    const decimals = /^\d+$/.exec(digits ?? textOf(tags[fraction]) ?? '')?.[0] ?? '';
    const millisecond = Number(decimals.padEnd(3, '0').slice(0, 3));
    const parts = {
      year: Number(year),
      month: Number(month),
      day: Number(day),
      hour: Number(hour),
      minute: Number(minute),
      second: Number(second),
      millisecond,
    };
    const time = DateTime.fromObject(parts, { zone });
    if (time.isValid) return time.toJSDate();
  }
  return null;
}
