import zoneAt from '@photostructure/tz-lookup';
import { ExifDate, ExifDateTime } from 'exiftool-vendored';
import { DateTime } from 'luxon';
import { captureOf, noCapture, type Capture, type Moment } from './capture.js';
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
  { tag: 'H264:DateTimeOriginal' },
  { tag: 'DV:DateTimeOriginal' },
  { tag: 'Composite:DateTimeCreated' },
  { tag: 'XMP:DateCreated' },
  { tag: 'Composite:DateTimeOriginal' },
  { tag: 'IPTC:DateCreated' },
  { tag: 'EXIF:CreateDate', offset: 'EXIF:OffsetTimeDigitized', fraction: 'EXIF:SubSecTimeDigitized' },
  { tag: 'XMP:CreateDate' },
  { tag: 'QuickTime:CreateDate', utc: true },
  { tag: 'Matroska:DateTimeOriginal', utc: true },
  { tag: 'ASF:CreationDate', utc: true },
  { tag: 'RIFF:DateTimeOriginal' },
  { tag: 'PNG:CreationTime' },
  { tag: 'Composite:GPSDateTime', utc: true },
  { tag: 'XMP:GPSDateTime', utc: true },
];

/** What a camera or a container writes when its clock was never set. */
const unsetClock = /^(1904|1970)\D01\D01(.00:00:00|$)/;
/** EXIF and IPTC have zeros or blanks for the parts of a date that are not known. */
const unknownParts = /(?<=^\d{4}(:\d\d)??):(00| |$).*/;

function momentIn(tags: Tags, { tag, offset = '', fraction = '', utc }: Candidate): Moment | undefined {
  // A camcorder's offset has its summer time in it already.
  const text = (textOf(tags[tag]) ?? '').replace(/ DST$/, '').replaceAll('/', ':');
  if (unsetClock.test(text)) return undefined;
  const subSeconds = /^\d+$/.exec(textOf(tags[fraction]) ?? '')?.[0];
  const suffix = utc ? 'Z' : (textOf(tags[offset]) ?? '');
  const precise = subSeconds ? `${text}.${subSeconds}` : text;
  const found = [precise + suffix, text + suffix, precise, text].map((form) => ExifDateTime.from(form)).find(Boolean);
  if (found) {
    const time = found.toDateTime(found.hasZone ? undefined : 'utc');
    // Cameras in Britain write +00:00. A Z says only that the time has been converted.
    return { time, knows: found.hasZone ? (found.rawValue?.endsWith('Z') ? 'instant' : 'both') : 'clock' };
  }
  const { year, month, day } = ExifDate.from(text.replace(unknownParts, '')) ?? {};
  if (!year) return undefined;
  const period = day ? 'day' : month ? 'month' : 'year';
  return { time: DateTime.utc(year, month ?? 1, day ?? 1), knows: 'clock', period };
}

/** The best valid date. One that gives only a day, a month or a year yields to a fuller one that lies within it. */
export function bestMoment(tags: Tags): Moment | undefined {
  const moments = candidates
    .flatMap((candidate) => momentIn(tags, candidate) ?? [])
    .filter(({ time }) => time.year >= 1826 && time.year < 2200);
  const [best] = moments;
  const period = best?.period;
  if (!period) return best;
  const isWithin = ({ time }: Moment): boolean =>
    time.setZone('utc', { keepLocalTime: true }).hasSame(best.time, period);
  return moments.find((moment) => !moment.period && isWithin(moment)) ?? best;
}

const quarterHourMs = 15 * 60_000;

/**
 * A sidecar holds the user's later edits, so its time wins, unless it repeats the camera's clock: as it is, or moved into a
 * zone that a photo library has guessed. Some give no seconds.
 */
export function editedMoment(own?: Moment, sidecar?: Moment): Moment | undefined {
  if (!own || !sidecar || own.period) return sidecar ?? own;
  const isNear = (ms: number): boolean => Math.abs(ms) < 60_000;
  const clockOf = ({ time }: Moment): number => time.toMillis() + 60_000 * time.offset;
  if (sidecar.knows !== 'instant') {
    const repeats = own.knows !== 'instant' && Math.abs(clockOf(sidecar) - clockOf(own)) < 1000;
    return repeats ? own : sidecar;
  }
  const shift = sidecar.time.toMillis() - own.time.toMillis();
  const quarters = own.knows === 'clock' ? Math.round(shift / quarterHourMs) : 0;
  return Math.abs(quarters) <= 56 && isNear(shift - quarters * quarterHourMs) ? own : sidecar;
}

/** The zone at the position supplies what the moment lacks. This machine's zone never counts. */
export function captureAt(moment: Moment | undefined, position: Position | null): Capture {
  if (!moment) return noCapture;
  const { time, knows, period } = moment;
  if (!position || period || knows === 'both') return captureOf(moment);
  const zoned = time.setZone(zoneAt(position.lat, position.lon), { keepLocalTime: knows === 'clock' });
  return captureOf(zoned.isValid ? { time: zoned, knows: 'both' } : moment);
}
