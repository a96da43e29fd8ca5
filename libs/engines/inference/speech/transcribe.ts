import { sampleRate, windowSeconds } from './spectrogram.js';

export interface Segment {
  start: number;
  end: number;
  text: string;
}

export interface WindowTranscript {
  segments: Segment[];
  language?: string;
  /** How much of the window is dealt with. A sentence that its end cuts off is heard again with the next. */
  seconds: number;
}

const windowBytes = windowSeconds * sampleRate * 4;

/** The transcript of a stream of 32-bit samples at 16 kHz. It holds one window of them at a time. */
export async function transcribe(
  stream: AsyncIterable<Buffer>,
  hear: (samples: Float32Array) => Promise<WindowTranscript>,
): Promise<{ segments: Segment[]; language?: string }> {
  const segments: Segment[] = [];
  const spoken = new Map<string, number>();
  let held = Buffer.alloc(0);
  let offset = 0;

  async function advance(): Promise<void> {
    const samples = new Float32Array(Uint8Array.from(held.subarray(0, Math.min(windowBytes, held.length & ~3))).buffer);
    const isSilent = samples.every((value) => Math.abs(value) < 0.001);
    const heard: WindowTranscript = isSilent ? { segments: [], seconds: windowSeconds } : await hear(samples);
    const time = (seconds: number): number =>
      Math.round((offset + Math.min(seconds, samples.length / sampleRate)) * 100) / 100;
    segments.push(...heard.segments.map(({ start, end, text }) => ({ start: time(start), end: time(end), text })));
    if (heard.language) spoken.set(heard.language, (spoken.get(heard.language) ?? 0) + heard.segments.length);
    const used = Math.round(Math.max(1, heard.seconds) * sampleRate);
    held = held.subarray(4 * used);
    offset = offset + used / sampleRate;
  }

  for await (const chunk of stream) {
    held = Buffer.concat([held, chunk]);
    while (held.length >= windowBytes) await advance();
  }
  while (held.length >= 0.3 * sampleRate * 4) await advance();
  return { segments, language: [...spoken].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a)[0]?.[0] };
}
