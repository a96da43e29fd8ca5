import { fileTypeFromBuffer } from 'file-type';

export { anchor, areaOf, boundsAfterTurning, overhangs, windowAround } from './layout.js';

/** A file of one of these types that cannot be decoded is damaged, and fails its ingest. */
export const commonPictureTypes = /^image\/(jpeg|png|gif|webp|avif|hei[cf](-sequence)?|tiff|bmp|svg\+xml)$/;

export const rawTypes =
  /^image\/x-(raw|(adobe|canon|nikon|sony|fujifilm|panasonic|olympus|pentax|samsung|minolta|sigma|kodak|epson|leica|hasselblad|mamiya)-\w+)$/;

/** These have many variants. A file that cannot be decoded is kept as any other file is, with the reason. */
export const isRarePicture = (mimeType: string): boolean =>
  /^image\/(jxl|jp2|jpx|j2c|vnd\.adobe\.photoshop|x-icon)$/.test(mimeType) || rawTypes.test(mimeType);

/** What `file-type` misses: a TIFF whose directory lies past the bytes that it is given, and some RAW formats. */
const otherSignatures = {
  'image/tiff': /^(II[*+]\0|MM\0[*+])/,
  // eslint-disable-next-line no-control-regex -- signatures are binary
  'image/x-raw': /^(IIR[OS]\x08|IIU\0|MMOR\0|\0MRM|FOVb|II\x1a\0\0\0HEAPCCDR)/,
};

/** The MIME type that a file's first bytes show, if they have a signature. */
export async function sniff(head: Buffer): Promise<string | undefined> {
  const found = await fileTypeFromBuffer(head).catch(() => undefined);
  if (found) return found.mime.split(';')[0];
  const start = head.toString('latin1', 0, 16);
  return Object.entries(otherSignatures).find(([, signature]) => signature.test(start))?.[0];
}
