import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { streamTool } from '#platform';
import { inputOptions } from './input.js';

export interface Packet {
  time: number;
  seconds: number;
}

/** Adds up how long a track plays. Where recordings were joined, its clock jumps, and each run counts by itself. */
export class PlayTime {
  hasJumps = false;
  private ended = 0;
  private run?: { start: number; end: number };

  /** `maxGap` is the longest that the track may pause. */
  constructor(private readonly maxGap: number) {}

  get seconds(): number {
    return this.ended + (this.run ? this.run.end - this.run.start : 0);
  }

  add({ time: given, seconds }: Packet): void {
    const time = Number.isFinite(given) ? given : (this.run?.end ?? 0);
    // Frames are stored out of order, though by less than this.
    if (this.run && (time < this.run.end - 2 - seconds || time > this.run.end + this.maxGap)) {
      this.ended = this.seconds;
      this.run = undefined;
      this.hasJumps = true;
    }
    this.run = {
      start: Math.min(this.run?.start ?? time, time),
      end: Math.max(this.run?.end ?? time, time + seconds),
    };
  }
}

/** The duration of the longest of these tracks, from all their packets. Nothing is decoded. */
export async function measureDuration(
  input: string,
  container: string,
  tracks: number[],
  signal?: AbortSignal,
): Promise<{ duration: number; hasJumps: boolean }> {
  // ffmpeg closes a longer gap in the clock of a broadcast stream.
  const clocks = new Map(tracks.map((index) => [index, new PlayTime(/^mpeg/.test(container) ? 10 : Infinity)]));
  const entries = ['-show_entries', 'packet=stream_index,pts_time,duration_time', '-of', 'csv=p=0'];
  const packets = streamTool('ffprobe', ['-v', 'error', ...inputOptions(input), ...entries, input], {
    seconds: 600,
    signal,
  });
  for await (const line of createInterface(Readable.from(packets))) {
    const [index = -1, time = NaN, seconds = 0] = line.split(',').map(parseFloat);
    clocks.get(index)?.add({ time, seconds: seconds || 0 });
  }
  const all = [...clocks.values()];
  return {
    duration: Number(Math.max(...all.map(({ seconds }) => seconds)).toFixed(3)),
    hasJumps: all.some(({ hasJumps }) => hasJumps),
  };
}
