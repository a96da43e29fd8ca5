import { dirname } from 'node:path';
import type { Item } from '../item.js';
import { isClip, isPhoto, keyOf, withoutExtension } from './names.js';
import type { Reading } from './reading.js';

/** Google's word for it, in the languages that it is known in. */
const editedWords =
  'edited|bearbeitet|modifié|editado|ha editado|editada|editat|modificato|bewerkt|edytowane|redigerad|redigert|redigeret|muokattu|upraveno|szerkesztett|düzenlendi|измененный|編集済み|已修改|已編輯|수정됨';
const editedMark = new RegExp(String.raw`[-_](?:${editedWords})(?=(?:\(\d+\))?$)`);

const stemOf = ({ path }: Item): string => keyOf(withoutExtension(path));

/** An iPhone names the edited copy of `IMG_1234` `IMG_E1234`, and its record of the edits `IMG_O1234`. */
const originalStemOf = (item: Item): string =>
  stemOf(item)
    .replace(editedMark, '')
    .replace(/(?<=(?:^|\/)img_)[eo](?=\d{4})/, '');

/** A Live Photo's video lasts three seconds. A larger file of the same name is a film, of which the picture is a poster. */
const maxClipBytes = 20 * 1024 ** 2;

/**
 * Relates an edited copy to its original, and the video of a Live Photo to its picture, by their names. An export describes
 * only the original, and the others take its description and its albums.
 */
export function pairCompanions(items: Item[]): Reading {
  const media = items.filter(({ path }) => isPhoto(path) || isClip(path));
  const byStem = Map.groupBy(media, stemOf);

  function originalOf(item: Item): Item['original'] {
    const among = (stem: string, isKind: (path: string) => boolean): Item | undefined => {
      const namesakes = byStem.get(stem)?.filter(({ path }) => isKind(path)) ?? [];
      // Only a Takeout spreads a folder over several.
      return (
        namesakes.find(({ path }) => dirname(path) === dirname(item.path)) ??
        namesakes.find(({ sidecar }) => sidecar?.file.path.endsWith('.json'))
      );
    };
    const stem = stemOf(item);
    const isSmallClip = isClip(item.path) && item.size <= maxClipBytes;
    // A Pixel's `a.MP` belongs to `a.MP.jpg`.
    const picture = isSmallClip ? (among(stem, isPhoto) ?? among(keyOf(item.path), isPhoto)) : undefined;
    if (picture && (picture.sidecar?.isExported || /(^|\/)(img_e?\d{4}|pxl_)[^/]*$/.test(stem)))
      return { item: picture, relationship: 'LIVE_PHOTO_OF' };
    const unedited = originalStemOf(item) !== stem && among(originalStemOf(item), isClip(item.path) ? isClip : isPhoto);
    return unedited ? { item: unedited, relationship: 'EDITED_FROM' } : undefined;
  }

  // Pictures first, so that the video of an edited one finds it described.
  for (const item of media.toSorted((a, b) => Number(isClip(a.path)) - Number(isClip(b.path)))) {
    item.original = originalOf(item);
    item.sidecar ??= item.original?.item.sidecar;
    // One with a description of its own was not deleted with its original.
    item.state ??= item.sidecar?.file === item.original?.item.sidecar?.file ? item.original?.item.state : undefined;
    item.albums = [...new Set([...item.albums, ...(item.original?.item.albums ?? [])])];
  }
  // Only Apple's programs can apply these records of edits.
  return { spent: items.filter((item) => /\.aae$/i.test(item.path) && byStem.has(originalStemOf(item))) };
}
