import { fc } from '../../../../test/support/properties.js';
import { spansOf } from './spans.js';
import { transcribe } from './transcribe.js';

const rate = 16_000;

/** In these recordings a sentence is a stretch of samples that all have its number, and silence is 0. */
function sentencesIn(samples: Float32Array) {
  const found = [];
  for (let at = 0; at < samples.length; at += 800) {
    if (!samples[at]) continue;
    if (found.at(-1)?.number !== samples[at]) found.push({ number: samples[at], start: at / rate });
    found.at(-1).end = (at + 800) / rate;
  }
  return found;
}

const textOf = ({ number, start, end }) => `${number} ${'word '.repeat(Math.ceil(3 * (end - start)))}`;

/** As Whisper at its worst: each sentence begins with the pause before it, and some runs fail or miss a sentence. */
function speechModel(faults: string[]) {
  async function run(samples: Float32Array) {
    expect(samples.length).toBeLessThanOrEqual(30 * rate);
    const all = sentencesIn(samples);
    const isCut = samples.length === 30 * rate && all.length > 1;
    const whole = isCut ? all.slice(0, -1) : all;
    const fault = whole.length > 1 && faults.pop();
    const segments = whole.map((one, at) => ({ start: whole[at - 1]?.end ?? 0, end: one.end, text: textOf(one) }));
    return {
      segments: fault === 'skip' ? segments.toSpliced(1, 1) : segments,
      seconds: isCut ? whole.at(-1).end : 30,
      hasFailed: fault === 'fail',
    };
  }
  return { run };
}

it('gives each sentence once and at its time, whatever the pauses, and though the model skips some', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ pause: fc.constantFrom(1, 1, 2, 5, 40), length: fc.integer({ min: 1, max: 6 }) }), {
        maxLength: 12,
      }),
      fc.array(fc.constantFrom('none', 'skip', 'fail')),
      async (sentences, faults) => {
        const chunks = sentences.flatMap(({ pause, length }, at) => [
          new Float32Array(pause * rate),
          new Float32Array(length * rate).fill(at + 1),
        ]);
        const stream = (async function* () {
          for (const { buffer } of chunks) yield Buffer.from(buffer);
        })();
        const speechDetection = { run: async (samples) => sentencesIn(samples) };
        const { segments } = await transcribe(stream, { speechDetection, speech: speechModel([...faults]) });
        const startOf = (at) => chunks.slice(0, 2 * at + 1).reduce((sum, { length }) => sum + length / rate, 0);
        expect(segments.map(({ text, start }) => [parseInt(text), Math.round(start) + 0])).toEqual(
          sentences.map((_, at) => [at + 1, startOf(at)]),
        );
      },
    ),
    { numRuns: 25 },
  ));

it('finds spans that are in order and apart, in any probabilities', () =>
  fc.assert(
    fc.property(fc.float32Array({ min: 0, max: 1, noNaN: true, maxLength: 200, size: 'max' }), (probabilities) => {
      const edges = spansOf(probabilities, 0.1).flatMap(({ start, end }) => [start, end]);
      expect(edges).toEqual([...new Set(edges)].sort((a, b) => a - b));
    }),
  ));
