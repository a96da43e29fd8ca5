import { join } from 'node:path';
import { oneByOne } from '../batcher.js';
import { filesOf } from '../catalog.js';
import { floats, Session } from '../onnx/runtime.js';
import { spansOf, type Span } from '../speech/spans.js';
import { sampleRate } from '../speech/spectrogram.js';
import type { ModelLoader } from '../threads/model-thread.js';

const frameSamples = 512;
/** Each frame comes after the end of the one before. */
const contextSamples = 64;
const warmUpFrames = 32;
const rowLength = contextSamples + frameSamples;

/** Silero VAD: where a window of sound has speech. It is too small to gain by a GPU. */
export const speechDetection: ModelLoader<[string], Float32Array, Span[]> = async ([folder], placement) => {
  const path = join(folder, filesOf('speechDetectionModel').join());
  const session = await Session.open(path, { ...placement, device: 'cpu', threads: 1, profiles: undefined });
  const state = floats(new Float32Array(128), [1, 1, 128]);
  return (windows) =>
    oneByOne(windows, async (samples) => {
      // It overlooks speech that is very quiet.
      const gain = Math.min(30, 0.5 / samples.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0));
      const frames = Math.ceil(samples.length / frameSamples);
      const rows = Float32Array.from({ length: frames * rowLength }, (_, at) => {
        const source = Math.floor(at / rowLength) * frameSamples + (at % rowLength) - contextSamples;
        return Math.max(1, gain) * (samples[source] ?? 0);
      });
      // From a cold start it takes any sound for speech, so it hears the first frames twice.
      const warmUp = Math.min(frames, warmUpFrames);
      const input = new Float32Array((warmUp + frames) * rowLength);
      input.set(rows.subarray(0, warmUp * rowLength));
      input.set(rows, warmUp * rowLength);
      const { data } = await session.runFor(
        { input: floats(input, [warmUp + frames, rowLength]), h: state, c: state },
        'speech_probs',
      );
      return spansOf(data.subarray(warmUp), frameSamples / sampleRate);
    });
};
