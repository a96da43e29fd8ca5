import { exiftoolPath } from 'exiftool-vendored';
import { blameFile, runTool, ToolFailed } from '#platform';
import type { Tags } from './tags.js';

/** What a TIFF or a camera's RAW file holds. The two cannot be told apart by their first bytes. */
export interface Structure {
  /** Only of a RAW file: its type, and the size of its picture as the sensor lies. */
  raw?: { mimeType: string; width: number; height: number };
  /** As in EXIF, from 1 to 8. */
  orientation: number;
  /** The height of a pixel over its width. */
  pixelShape: number;
  /** Directories that hold a smaller copy, and are no pages. */
  reducedCopies: number;
}

/** TIFF's codes for a colour filter array, and for linear sensor data. */
const sensorData = [32803, 34892];

/** By `Directory:Name`. */
async function readTags(path: string, options: string[]): Promise<[string, unknown][]> {
  const program = [await exiftoolPath(), '-json', '-n', '-a', '-G1', ...options, path];
  const output = await runTool('perl', program, { seconds: 60, memoryBytes: 1024 ** 3 }).catch((error: unknown) => {
    if (!(error instanceof ToolFailed)) throw error;
    return blameFile(error, 'The picture is damaged: its header cannot be read');
  });
  return Object.entries((JSON.parse(output.toString()) as Tags[])[0] ?? {});
}

export async function readStructure(path: string): Promise<Structure> {
  const names = ['MIMEType', 'ImageSize', 'DefaultCropSize', 'PhotometricInterpretation', 'SubfileType'];
  const wanted = [...names, 'EXIF:Orientation', 'CanonRaw:Rotation', 'IFD0:XResolution', 'IFD0:YResolution'];
  const args = wanted.map((name) => `-${name}`);
  const tags = await readTags(path, args);
  const all = (name: RegExp): unknown[] => tags.filter(([key]) => name.test(key)).map(([, value]) => value);
  const first = (name: RegExp): string => String((all(name)[0] as string | number | undefined) ?? '');
  const type = first(/:MIMEType$/);
  const isRaw = type !== 'image/tiff' || all(/:Photometric/).some((code) => sensorData.includes(Number(code)));
  const [width = 0, height = 0] = (first(/:DefaultCropSize$/) || first(/^Composite:ImageSize$/))
    .split(' ')
    .map((side) => Math.round(Number(side)));
  const turn = { 90: 6, 180: 3, 270: 8 }[Number(first(/:Rotation$/))];
  const shape = Number(first(/:XResolution$/)) / Number(first(/:YResolution$/));
  return {
    raw: isRaw ? { mimeType: /^image\/x-/.test(type) ? type : 'image/x-raw', width, height } : undefined,
    orientation: Number(first(/^IFD0:Orientation$/) || first(/:Orientation$/)) || (turn ?? 1),
    // Anything further from square is a fault in the tags.
    pixelShape: shape >= 0.2 && shape <= 5 ? shape : 1,
    reducedCopies: all(/^IFD[1-9]\d*:SubfileType$/).filter((flags) => Number(flags) % 2 === 1).length,
  };
}

/** The JPEGs that a camera has stored in a RAW file, largest first. They lie as the sensor does. */
export async function readPreviews(path: string): Promise<Buffer[]> {
  const tags = await readTags(path, ['-b', '-JpgFromRaw', '-JpgFromRaw2', '-PreviewImage', '-OtherImage']);
  const encoded = tags.flatMap(([, value]) => (typeof value === 'string' && value.startsWith('base64:') ? value : []));
  return encoded.map((value) => Buffer.from(value.slice(7), 'base64')).sort((a, b) => b.length - a.length);
}
