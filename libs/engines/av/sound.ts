import { streamTool, type ToolLimits } from '#platform';
import { damaged, inputOptions } from './input.js';

const sampleRate = 16_000;
/** A second of two channels. */
const blockBytes = 2 * 4 * sampleRate;

/** A cable that is wired the wrong way round inverts one channel, and the sum of the two is then next to silence. */
export function toMono(stereo: Float32Array): Float32Array {
  let product = 0;
  let energy = 0;
  for (let at = 0; at < stereo.length; at += 2) {
    const left = stereo[at] ?? 0;
    const right = stereo[at + 1] ?? 0;
    product += left * right;
    energy += (left * left + right * right) / 2;
  }
  const sign = product < -0.5 * energy ? -1 : 1;
  const mono = new Float32Array(stereo.length / 2);
  return mono.map((_, at) => Math.SQRT1_2 * ((stereo[2 * at] ?? 0) + sign * (stereo[2 * at + 1] ?? 0)));
}

const monoOf = (block: Buffer): Buffer => Buffer.from(toMono(new Float32Array(Uint8Array.from(block).buffer)).buffer);

/** Mono 32-bit samples at 16 kHz. ffmpeg decodes only as fast as they are read. */
export async function* soundOf(input: string, track: { index: number }, limits: ToolLimits): AsyncIterable<Buffer> {
  const reading = ['-nostdin', '-v', 'error', ...inputOptions(input), '-i', input, '-map', `0:${track.index}`];
  const output = ['-af', `aresample=${sampleRate}:async=1:first_pts=0`, '-ac', '2', '-f', 'f32le', '-'];
  let held = Buffer.alloc(0);
  try {
    for await (const chunk of streamTool('ffmpeg', [...reading, ...output], limits)) {
      held = Buffer.concat([held, chunk]);
      for (; held.length >= blockBytes; held = held.subarray(blockBytes)) yield monoOf(held.subarray(0, blockBytes));
    }
  } catch (error) {
    await damaged(error);
  }
  yield monoOf(held);
}
