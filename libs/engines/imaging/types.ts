/** A file of one of these types that cannot be decoded is damaged, and fails its ingest. */
export const commonPictureTypes = /^image\/(jpeg|png|gif|webp|avif|hei[cf](-sequence)?|tiff|bmp|svg\+xml)$/;

/** These have many variants. A file that cannot be decoded is kept as any other file is, with the reason. */
export const rarePictureTypes =
  /^image\/(jxl|jp2|jpx|j2c|vnd\.adobe\.photoshop|x-icon|x-raw|x-(adobe|canon|nikon|sony|fujifilm|panasonic|olympus|pentax|samsung|minolta|sigma|kodak|epson|leica|hasselblad|mamiya)-\w+)$/;

/** The first bytes, as Latin-1, of the RAW formats that are not laid out as TIFF. */
// eslint-disable-next-line no-control-regex -- signatures are binary
export const rawSignature = /^(.{4}ftypcrx |FUJIFILMCCD-RAW|IIU\0|IIR[OS]\x08|MMOR\0|\0MRM|FOVb|II\x1a\0\0\0HEAPCCDR)/s;

/** The first bytes, in hexadecimal, of TIFF and BigTIFF. */
export const tiffSignature = /^(49492[ab]00|4d4d002[ab])/;
