import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { whisperGraph, type WhisperConfig } from '../networks/whisper.js';
import { columnOf, Session, stack } from '../onnx/runtime.js';
import { readTensorTable } from '../onnx/safetensors.js';
import { transcriptOf } from '../speech/segments.js';
import { sampleRate, spectrogramMaker } from '../speech/spectrogram.js';
import type { WindowTranscript } from '../speech/transcribe.js';
import type { ModelLoader } from '../threads/model-thread.js';
import { loadTokenizer } from '../tokenizer.js';

/** Whisper, on windows of sound. */
export const speech: ModelLoader<[string], Float32Array, WindowTranscript> = async ([folder], placement) => {
  const config = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')) as WhisperConfig;
  const weights = join(folder, 'model.safetensors');
  const { idOf, decode } = await loadTokenizer(join(folder, 'tokenizer.json'));
  const named = (name: string): number => idOf(`<|${name}|>`) ?? 0;
  const special = {
    end: named('endoftext'),
    start: named('startoftranscript'),
    translate: named('translate'),
    transcribe: named('transcribe'),
    noSpeech: named('notimestamps') - 1,
    firstTime: named('notimestamps') + 1,
    count: config.vocab_size,
  };
  const spectrogramOf = spectrogramMaker(config.num_mel_bins);
  const graph = whisperGraph(config, special, await readTensorTable(weights), placement.precision);
  const session = await Session.open({ graph, weights }, placement);

  return async (windows) => {
    const outputs = await session.run({ input: stack(windows.map(spectrogramOf), [config.num_mel_bins, 3000]) });
    return windows.map(({ length }, index) => {
      const decoded = {
        tokens: columnOf(outputs.tokens, index),
        logProbabilities: columnOf(outputs.logProbabilities, index),
        noSpeech: columnOf(outputs.noSpeech, index)[0] ?? 0,
        seconds: length / sampleRate,
      };
      return transcriptOf(decoded, special, decode);
    });
  };
};
