import { join } from 'node:path';
import { preambleLength, type WhisperTokens } from '../networks/whisper-rules.js';
import { maxTokens, type WhisperConfig } from '../networks/whisper.js';
import { flag, floats, ids, Session } from '../onnx/runtime.js';
import type { Placement } from '../threads/model-thread.js';
import { indexOfLargest, logTotal } from '../vectors.js';
import type { Decoded } from './segments.js';

/** Rules out, in place, the tokens that would break Whisper's form. They are the rules of `chooseToken`. */
function keepToForm(
  scores: Float32Array,
  tokens: number[],
  { end, start, translate, transcribe, firstTime }: WhisperTokens,
): void {
  const forbid = (from: number, to = scores.length): unknown => scores.fill(-Infinity, from, to);
  if (tokens.length < preambleLength) {
    const [from, to] = tokens.length === 0 ? [start + 1, translate] : [transcribe, transcribe + 1];
    forbid(0, from);
    forbid(to);
    return;
  }
  const said = tokens.slice(preambleLength);
  const [afterTime, afterTimeBefore] = [(said.at(-1) ?? 0) >= firstTime, (said.at(-2) ?? firstTime) >= firstTime];
  const textClosed = afterTime && !afterTimeBefore;
  forbid(end + 1, Math.max(firstTime, ...said) + Number(said.length > 0 && !textClosed));
  if (afterTime && afterTimeBefore) forbid(firstTime);
  if (textClosed) forbid(0, end);
  const likeliestWord = scores[indexOfLargest(scores.subarray(0, firstTime))] ?? 0;
  if (said.length === 0 || logTotal(scores.subarray(firstTime)) > likeliestWord) forbid(0, firstTime);
}

/** Whisper as Optimum exports it. Each token is a call of its own, with the keys and values so far passed back in. */
export async function openExportedWhisper(
  folder: string,
  config: WhisperConfig,
  special: WhisperTokens,
  placement: Placement,
): Promise<(spectrogram: Float32Array) => Promise<Omit<Decoded, 'seconds'>>> {
  const encoder = await Session.open(join(folder, 'onnx/encoder_model.onnx'), placement);
  const decoder = await Session.open(join(folder, 'onnx/decoder_model_merged.onnx'), placement);
  const heads = config.decoder_attention_heads;
  const pastNames = decoder.inputNames.filter((name) => name.startsWith('past_key_values.'));

  return async (spectrogram) => {
    const sound = await encoder.runPlain(floats(spectrogram, [1, config.num_mel_bins, 3000]));
    const encoder_hidden_states = floats(sound, [1, sound.length / config.d_model, config.d_model]);
    const past = Object.fromEntries(
      pastNames.map((name) => [name, floats(new Float32Array(), [1, heads, 0, config.d_model / heads])]),
    );
    const decoded = { tokens: [] as number[], logProbabilities: [] as number[], noSpeech: 0 };
    for (const { tokens } = decoded; tokens.at(-1) !== special.end && tokens.length < preambleLength + maxTokens;) {
      const isFirst = tokens.length === 0;
      const input_ids = ids([tokens.at(-1) ?? special.start], [1, 1]);
      const outputs = await decoder.run({
        input_ids,
        encoder_hidden_states,
        use_cache_branch: flag(!isFirst),
        ...past,
      });
      for (const name of pastNames) {
        const present = outputs[name.replace('past_key_values', 'present')];
        if (present && (isFirst || name.includes('decoder'))) past[name] = present;
      }
      const scores = outputs.logits?.data as Float32Array;
      if (isFirst) decoded.noSpeech = Math.exp((scores[special.noSpeech] ?? 0) - logTotal(scores));
      keepToForm(scores, tokens, special);
      const token = indexOfLargest(scores);
      tokens.push(token);
      decoded.logProbabilities.push((scores[token] ?? 0) - logTotal(scores));
    }
    return decoded;
  };
}
