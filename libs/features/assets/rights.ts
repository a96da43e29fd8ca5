import type { Asset } from './asset.js';

/** XMP's name, EXIF's, and IPTC's. */
const tags = { creator: ['Creator', 'Artist', 'By-line'], rights: ['Rights', 'Copyright', 'CopyrightNotice'] };

export const rightsTags = Object.values(tags).flat();

/** Who made the picture and who holds its rights, if its file says. */
export function creditOf({ exif }: Pick<Asset, 'exif'>): { creator?: string; rights?: string } | undefined {
  const first = (names: string[]): string | undefined =>
    names.map((name) => ([exif?.[name] ?? []] as string[][]).flat().join('; ')).find(Boolean);
  const credit = { creator: first(tags.creator), rights: first(tags.rights) };
  return (credit.creator ?? credit.rights) ? credit : undefined;
}
