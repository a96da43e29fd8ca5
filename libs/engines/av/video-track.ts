import type { HdrTransfer } from './tone-map.js';

export interface VideoTrack {
  index: number;
  /** As it is shown: upright, with square pixels. */
  width: number;
  height: number;
  framesPerSecond: number;
  hdr: boolean;
  interlaced: boolean;
  codec?: string;
  /** A steady rate that loses no frame, up to 60 a second, as a fraction. */
  rate: string;
  /** Of HDR. `dolby` has no base layer that other decoders understand. */
  transfer?: HdrTransfer | 'dolby';
  /** ffmpeg's name for those of a wide gamut of standard range. */
  primaries?: string;
  alpha?: true;
  /** What players assume, where the file names no colour matrix. */
  matrix?: 'bt709' | 'smpte170m';
  /** It is stored as it is shown, in 8-bit 4:2:0 of standard range, so it can be copied for any player of its codec. */
  plain: boolean;
}
