import { boxAt, childrenOf, contentAt, type Box } from './boxes.js';
import type { Patch, ReadRange } from './patches.js';
import { chunksOf, type Span } from './sample-table.js';

/** Names, credits, dates and the encoder. A comment or a cover may hold anything. */
const harmlessTags = /^(©(nam|ART|alb|wrt|gen|day|cpy|too|swr|enc)|aART|trkn|disk|gnre|cpil|pgap|cprt|name|titl)$/;

/** What is kept in each box that is looked into. Cameras write their position into boxes of many names, so all others go. */
const kept: Partial<Record<string, RegExp>> = {
  moov: /^(mvhd|iods|trak|udta)$/,
  trak: /^(tkhd|edts|mdia|tapt|load|udta)$/,
  udta: new RegExp(`^meta$|${harmlessTags.source}`),
  meta: /^(hdlr|ilst)$/,
  ilst: harmlessTags,
};

const maxHeaderBytes = 64 * 1024 ** 2;
/** Each is a read from the store. */
const maxTopBoxes = 32;
const maxPatches = 50_000;
const nothing = Buffer.alloc(0);
const free = Buffer.from('free');

const zeros = (start: number, end: number): Patch[] =>
  end > start ? [{ start, length: end - start, bytes: nothing }] : [];

/** Makes it a `free` box of zeros. */
function blank({ type, start, content, end }: Box): Patch[] {
  const renamed = /^(free|skip|wide)$/.test(type) ? [] : [{ start: start + 4, length: 4, bytes: free }];
  return [...renamed, ...zeros(content, end)];
}

const handlerOf = (moov: Buffer, track: Box): string =>
  contentAt(moov, track, 'mdia', 'hdlr')?.toString('latin1', 8, 12) ?? '';
const isPictureOrSound = (moov: Buffer, track: Box): boolean => /^(vide|soun)$/.test(handlerOf(moov, track));

function patchesIn(moov: Buffer, parent: Box): Patch[] {
  const allowed = kept[parent.type];
  if (!allowed) return [];
  // In MP4, though not in QuickTime, this box begins with a version.
  const isVersioned =
    parent.type === 'meta' && moov.toString('latin1', parent.content + 4, parent.content + 8) !== 'hdlr';
  const content = parent.content + (isVersioned ? 4 : 0);
  const children = childrenOf(moov, { ...parent, content });
  const patches = children.flatMap((box) =>
    allowed.test(box.type) && (box.type !== 'trak' || isPictureOrSound(moov, box)) ? patchesIn(moov, box) : blank(box),
  );
  return [...patches, ...zeros(children.at(-1)?.end ?? content, parent.end)];
}

/** Where the picture and the sound lie, in order. Undefined if that is not known, or there is a second picture. */
function samplesOf(moov: Buffer, whole: Box): Span[] | undefined {
  const children = childrenOf(moov, whole);
  const tracks = children.filter((box) => box.type === 'trak' && isPictureOrSound(moov, box));
  const isFragmented = children.some(({ type }) => type === 'mvex');
  if (isFragmented || tracks.length === 0 || tracks.filter((track) => handlerOf(moov, track) === 'vide').length > 1)
    return undefined;
  const chunks = tracks.map((track) => chunksOf(moov, track));
  return chunks.every((spans) => spans !== undefined) ? chunks.flat().sort((a, b) => a.start - b.start) : undefined;
}

/** Dashcams write their position between the samples, where no track points to it. */
function gapsIn({ content, end }: Box, samples: Span[]): Patch[] {
  const patches: Patch[] = [];
  let at = content;
  for (const sample of samples.filter(({ start }) => start >= content && start < end)) {
    patches.push(...zeros(at, sample.start));
    at = Math.max(at, sample.end);
  }
  return [...patches, ...zeros(at, end)];
}

/**
 * Puts zeros over everything in an MP4 or a QuickTime file but its picture, its sound and tags that are known to be
 * harmless. Nothing moves, so the file needs no second copy, and its ranges hold. Undefined if that cannot be done.
 */
export async function mp4Patches(read: ReadRange, fileSize: number): Promise<Patch[] | undefined> {
  const boxes: Box[] = [];
  for (let at = 0; fileSize - at >= 8;) {
    const box = boxAt(await read(at, Math.min(16, fileSize - at)), at, fileSize);
    if (!box) break;
    if (boxes.push(box) > maxTopBoxes) return undefined;
    at = box.end;
  }
  const header = boxes.find(({ type }) => type === 'moov');
  if (!header || header.end - header.start > maxHeaderBytes) return undefined;

  const moov = await read(header.start, header.end - header.start);
  const whole = { type: 'moov', start: 0, content: header.content - header.start, end: moov.length };
  const samples = samplesOf(moov, whole);
  const stores = boxes.filter(({ type }) => type === 'mdat');
  const isStored = ({ start }: Span): boolean =>
    start >= fileSize || stores.some(({ content, end }) => start >= content && start <= end);
  if (!samples?.every(isStored)) return undefined;

  const patches = boxes.flatMap((box) => {
    if (box === header) return patchesIn(moov, whole).map((patch) => ({ ...patch, start: patch.start + header.start }));
    if (box.type === 'mdat') return gapsIn(box, samples);
    return box.type === 'ftyp' ? [] : blank(box);
  });
  return patches.length > maxPatches ? undefined : [...patches, ...zeros(boxes.at(-1)?.end ?? 0, fileSize)];
}
