import { runTool, type ToolLimits } from '#platform';
import { damaged, inputOptions } from '../input.js';
import type { VideoTrack } from '../video-track.js';

/** The types of the SEI units of each codec, and the bytes of a unit's header. */
const seiUnits: Partial<Record<string, { types: string; headerBytes: number }>> = {
  h264: { types: '6', headerBytes: 1 },
  hevc: { types: '39|40', headerBytes: 2 },
};

/** The UUIDs under which x264, x265 and Apple's encoder write their own settings. */
const encoderIds = [
  'dc45e9bde6d948b7962cd820d923eeef',
  '2ca2de09b51747dbbb55a4fe7fc2fc4e',
  '47564adc5c4c433f94efc5113cd143a8',
];
const unregisteredUserData = 5;
/** A camera writes its position about once a second. */
const sampledSeconds = 3;

/** The UUID of each message of user data in a stream of SEI units in the form of Annex B. */
export function userDataIds(stream: Buffer, headerBytes: number): string[] {
  const ids: string[] = [];
  for (const escaped of stream.toString('latin1').split('\0\0\x01')) {
    const unit = Buffer.from(escaped.replaceAll('\0\0\x03', '\0\0'), 'latin1');
    let at = headerBytes;
    const readNumber = (): number => {
      let sum = 0;
      for (; unit[at] === 255; at++) sum += 255;
      at++;
      return sum + (unit[at - 1] ?? 0);
    };
    while (at < unit.length) {
      const type = readNumber();
      const size = readNumber();
      if (type === unregisteredUserData) ids.push(unit.toString('hex', at, at + 16));
      at += size;
    }
  }
  return ids;
}

/**
 * AVCHD cameras and some dashcams write their position into the SEI units of the picture's own stream. Gives the options
 * with which a copy of the track leaves those units out, which are none if it has no user data but its encoder's.
 */
export async function userDataFilter(
  input: string,
  { index, codec = '' }: VideoTrack,
  limits: ToolLimits,
): Promise<string[]> {
  const sei = seiUnits[codec];
  if (!sei) return [];
  const options = [
    ...[
      '-nostdin',
      '-v',
      'error',
      ...inputOptions(input),
      '-i',
      input,
      '-map',
      `0:${index}`,
      '-t',
      String(sampledSeconds),
    ],
    ...['-c', 'copy', '-bsf:v', `${codec}_mp4toannexb,filter_units=pass_types=${sei.types}`, '-f', 'data', '-'],
  ];
  const ids = userDataIds(await runTool('ffmpeg', options, limits).catch(damaged), sei.headerBytes);
  return ids.every((id) => encoderIds.includes(id)) ? [] : ['-bsf:v', `filter_units=remove_types=${sei.types}`];
}
