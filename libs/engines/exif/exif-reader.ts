import { ExifTool } from 'exiftool-vendored';
import type { Capture } from './capture.js';
import { captureAt, momentOf } from './date-tags.js';
import { captionsOf, pairsOf, positionOf, textOf, type Position, type Tags } from './tags.js';

export interface Exif extends Capture {
  cameraMake: string | null;
  cameraModel: string | null;
  location: Position | null;
  /** 1 to 5 stars. */
  rating?: number;
  /** Its title, description, keywords and makers, for search. */
  captions: string | null;
  pairs: Record<string, unknown>;
}

// Programs write UTF-8 and Windows-1252 into EXIF and IPTC whatever those declare. Bytes that are valid as the first are that.
const charsets = [
  ...['-charset', 'IPTC=UTF8', '-api'],
  String.raw`Filter=$_ = $self->Decode($_, "Latin") if Image::ExifTool::IsUTF8(\$_) < 0`,
];
const readArgs = ['-G', '-coordFormat', '%+.7f', '-api', 'LargeFileSupport=1', '--ICC_Profile:all', ...charsets];

/** EXIF, IPTC, XMP and their kin in video, through ExifTool processes that stay running. */
export class ExifReader {
  private readonly tool = new ExifTool({ maxProcs: 2, taskTimeoutMillis: 60_000, taskRetries: 0, ignoreShebang: true });

  /** `sidecarPath` is of an XMP file, whose tags win over the file's own. `name` gives the date if neither has one. */
  async read(path: string, name: string, sidecarPath?: string): Promise<Exif> {
    const own: Tags = { ...(await this.tool.readRaw(path, { readArgs })) };
    const given = sidecarPath ? await this.tool.readRaw(sidecarPath, { readArgs }) : {};
    const sidecar: Tags = Object.fromEntries(Object.entries(given).filter(([tag]) => tag.startsWith('XMP:')));
    const tags = { ...own, ...sidecar };
    const first = (...names: string[]): string | null => names.map((tag) => textOf(tags[tag])).find(Boolean) ?? null;
    const location = positionOf(sidecar) ?? positionOf(own);
    const rating = Math.round(Number(first('XMP:Rating', 'EXIF:Rating')));
    return {
      ...captureAt(momentOf(own, sidecar, name), location),
      cameraMake: first('EXIF:Make', 'XMP:Make', 'QuickTime:Make', 'QuickTime:AndroidMake', 'H264:Make'),
      cameraModel: first('EXIF:Model', 'XMP:Model', 'QuickTime:Model', 'QuickTime:AndroidModel', 'H264:Model'),
      location,
      rating: rating >= 1 && rating <= 5 ? rating : undefined,
      captions: captionsOf(tags),
      pairs: pairsOf(tags),
    };
  }

  async close(): Promise<void> {
    await this.tool.end();
  }
}
