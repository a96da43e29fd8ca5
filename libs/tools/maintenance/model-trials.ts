import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findH264Encoder, soundOf } from '#av';
import { opaquePixels, toSquare, type Pixels } from '#imaging';
import { captionPrompt, ImageTextEncoder, InferenceModels, precisionFor, summaryPrompt, transcribe } from '#inference';
import { dot, passageModel, pictureModel } from '#inference/models';
import type { QueueName } from '#jobs';
import { Missing, packageRoot, type Settings } from '#platform';

type Result = Float32Array | string;
interface Trial {
  /** The queues whose workers load the model. */
  queues: QueueName[];
  /** The least memory limit under which it can be tried beside the pod's own program. */
  gibibytes: number;
  run: (models: InferenceModels, settings: Settings) => Promise<Result>;
}

const text = 'The train to the harbour leaves from platform nine. It stops at every station, and takes about an hour.';
const picture = async (): Promise<Pixels> => opaquePixels(await readFile(join(packageRoot, 'data/sample.jpg')), 800);

const trials: Record<string, Trial> = {
  queries: {
    queues: ['query'],
    gibibytes: 3.5,
    async run(_, settings) {
      const encoder = await ImageTextEncoder.forText(pictureModel(settings), settings);
      return encoder.encode(text).finally(() => encoder.close());
    },
  },
  passages: {
    queues: ['query', 'documents'],
    gibibytes: 2,
    run: (models, settings) => models.passages(passageModel(settings)).run(text),
  },
  reranking: {
    queues: ['query'],
    gibibytes: 3.5,
    async run({ reranker }) {
      const queries = ['which platform', 'how long is the ride', 'a recipe for soup', 'who won the cup'];
      return Float32Array.from(await reranker.runBatch(queries.map((query) => ({ query, passage: text }))));
    },
  },
  pictures: {
    queues: ['embedding'],
    gibibytes: 3,
    async run(models, settings) {
      const model = pictureModel(settings);
      return models.pictures(model).run(await toSquare(await picture(), model.picture));
    },
  },
  moderation: {
    queues: ['embedding'],
    gibibytes: 2,
    run: async ({ moderator }) => (await moderator.run(await picture())).values,
  },
  faces: {
    queues: ['face'],
    gibibytes: 1.5,
    run: async ({ faces }) => (await faces.run(await picture()))[0]?.vector ?? '',
  },
  OCR: { queues: ['analysis'], gibibytes: 3, run: async ({ ocr }) => (await ocr.run(await picture())).text },
  speech: {
    queues: ['analysis'],
    gibibytes: 3,
    async run(models) {
      const sound = soundOf(join(packageRoot, 'data/sample.ogg'), { index: 0 }, { seconds: 600 });
      const { segments } = await transcribe(sound, models);
      return segments.map((segment) => segment.text).join(' ');
    },
  },
  captions: {
    queues: ['analysis'],
    gibibytes: 5,
    run: async ({ captionEncoder, captioner }) =>
      captioner.run({ ...captionPrompt(await captionEncoder.run(await picture())), maxTokens: 12 }),
  },
  summaries: {
    queues: ['analysis'],
    gibibytes: 5,
    run: ({ summarizer }) => summarizer.run({ ...summaryPrompt(text), maxTokens: 24 }),
  },
  cutouts: { queues: ['cutout'], gibibytes: 13, run: async ({ cutout }) => (await cutout.run(await picture())).values },
};

const wordsOf = (result: Result): Set<string> =>
  new Set(
    String(result)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );

/** Throws unless two results agree. Vectors must be nearly the same. Wording changes with the precision, so texts need only be alike. */
export function compareResults(found: Result, expected: Result): string {
  if (typeof found !== 'string' && typeof expected !== 'string') {
    const cosine = dot(found, expected) / Math.sqrt(dot(found, found) * dot(expected, expected));
    const detail = `a cosine of ${cosine.toFixed(4)} to the CPU's result in fp32`;
    if (cosine >= 0.98) return detail;
    throw new Error(detail);
  }
  const shown = (result: Result): string => (typeof result === 'string' ? JSON.stringify(result) : 'a vector');
  const ours = wordsOf(found);
  const theirs = wordsOf(expected);
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  const detail = `${shown(found)}, and the CPU in fp32 ${found === expected ? 'the same' : shown(expected)}`;
  if (shared > 0 && shared >= 0.4 * Math.max(ours.size, theirs.size)) return detail;
  throw new Error(detail);
}

/** One model at a time is in memory, since a worker shares the pod. */
async function runOnce({ run }: Trial, settings: Settings): Promise<Result> {
  const models = new InferenceModels(settings);
  return run(models, settings).finally(() => models.onApplicationShutdown());
}

/** For each model that this pod's queues use, or for all elsewhere: runs it on its device and on the CPU, and compares. */
export function modelTrials(settings: Settings): Record<string, () => Promise<string | { note: string }>> {
  const reference: Settings = Object.assign({}, settings, { device: 'cpu', inferencePrecision: 'fp32' } as const);
  const isUsed = ({ queues }: Pick<Trial, 'queues'>): boolean =>
    settings.queues.length === 0 || queues.some((queue) => settings.queues.includes(queue));
  const attempt = async (trial: Trial): Promise<string | { note: string }> => {
    if ((process.constrainedMemory() || Infinity) < trial.gibibytes * 1024 ** 3)
      return { note: `not tried, as that needs a memory limit of ${trial.gibibytes} GiB` };
    try {
      return compareResults(await runOnce(trial, settings), await runOnce(trial, reference));
    } catch (error) {
      // A model that is turned off is no problem. One that cannot be had is.
      if (error instanceof Missing && error.message.endsWith(' is none')) return { note: error.message };
      throw error;
    }
  };
  const used = Object.entries(trials).filter(([, trial]) => isUsed(trial));
  const place = `${settings.device} in ${precisionFor(settings)}`;
  const encodes = async (): Promise<string | { note: string }> =>
    (await findH264Encoder('cuda')) === 'libx264'
      ? { note: 'cannot be used, so videos are encoded on the CPU' }
      : 'encodes';
  return {
    ...Object.fromEntries(used.map(([name, trial]) => [`${name} on ${place}`, () => attempt(trial)])),
    ...(settings.device === 'cuda' && isUsed({ queues: ['hls'] }) && { NVENC: encodes }),
  };
}
