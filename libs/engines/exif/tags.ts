/** As ExifTool gives them, by `Group:Name`. */
export type Tags = Record<string, unknown>;

export interface Position {
  lat: number;
  lon: number;
}

/** A value as text that PostgreSQL can hold, if it has any. */
export function textOf(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const start = String(value).slice(0, 2000);
  const printable = start.replace(/[^\P{Cc}\n\t]/gu, '');
  return printable.toWellFormed().trim() || undefined;
}

/** XMP has the hemisphere in the value. Apple writes it in a tag of its own, as EXIF does. */
function degreesOf(tags: Tags, tag: string): number {
  const degrees = Number(textOf(tags[tag]));
  return /^[SW]/i.test(textOf(tags[`${tag}Ref`]) ?? '') ? -Math.abs(degrees) : degrees;
}

/** Receivers without a fix write empty tags, or 0 and 0. */
export function positionOf(tags: Tags): Position | null {
  for (const group of ['Composite', 'XMP']) {
    const lat = degreesOf(tags, `${group}:GPSLatitude`);
    const lon = degreesOf(tags, `${group}:GPSLongitude`);
    if (Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && (lat !== 0 || lon !== 0)) return { lat, lon };
  }
  return null;
}

/** Of two tags with one name, the earlier group's is kept. Maker notes are left out: they are long, and mostly codes. */
const shownGroups = ['EXIF', 'XMP', 'IPTC', 'QuickTime', 'ID3', 'Vorbis', 'RIFF', 'ASF', 'APE', 'Matroska'];
const maxPairs = 250;

export function pairsOf(tags: Tags): Record<string, unknown> {
  const pairs = new Map<string, unknown>();
  for (const group of shownGroups) {
    for (const [tag, value] of Object.entries(tags).filter(([key]) => key.startsWith(`${group}:`))) {
      const name = textOf(tag.slice(group.length + 1));
      const shown = Array.isArray(value)
        ? value.slice(0, 100).flatMap((item) => textOf(item) ?? [])
        : typeof value === 'number' || typeof value === 'boolean'
          ? value
          : textOf(value);
      const hasValue = shown !== undefined && !String(shown).startsWith('(Binary data');
      if (name && hasValue && !pairs.has(name) && pairs.size < maxPairs) pairs.set(name, shown);
    }
  }
  return Object.fromEntries(pairs);
}

const captionTag =
  /^(XP)?(Title|ObjectName|Headline|(Image)?Description|Caption-Abstract|Keywords|(Hierarchical)?Subject|PersonInImage(Name)?|Region(Name|PersonDisplayName)|ACDSeeRegionName|Event|Creator|By-line|Author|(Album)?Artist|Band|Album|Composer|Genre|Sub-location|City|Province-State|State|Country(-PrimaryLocationName)?)(-\w+)*$/i;
/** What cameras write where the user has written nothing. */
const placeholder = /digital camera|^(default|picasa|sony dsc|dcim.*)$/i;

/** What people have written into a file about it, a line for each text. */
export function captionsOf(tags: Tags): string | null {
  const texts = Object.entries(tags).flatMap(([tag, value]) => {
    const [group = '', name = ''] = tag.split(':');
    return shownGroups.includes(group) && captionTag.test(name)
      ? [value].flat().flatMap((item) => textOf(item) ?? [])
      : [];
  });
  return (
    [...new Set(texts.filter((text) => !placeholder.test(text)))].join('\n').slice(0, 20_000).toWellFormed() || null
  );
}
