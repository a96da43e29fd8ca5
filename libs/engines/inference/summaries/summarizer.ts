import type { InferenceModels } from '../inference-models.js';
import type { Raster } from '../raster.js';
import type { Prompt } from '../tasks/language.js';
import { withoutFiller } from './alt-text.js';
import { askChatServer, type ChatSettings } from './chat-server.js';
import { inTextOrder, rankSentences } from './extract.js';
import { isGrounded } from './grounding.js';
import { isWhole, languageOf, oneLine, sentencesOf, shorten } from './sentences.js';

export interface Summary {
  summaryShort: string;
  summaryLong: string;
  /** The model that wrote it, or `excerpt` for the text's own sentences. */
  summaryModel: string;
}

const captionTask = 'Write a short alt text for this photo.';
const serverCaptionTask =
  'Write one sentence of alt text for this picture, then describe it in up to two more. Write nothing else.';
const textTask = 'Provide a concise, objective summary of the input text in up to three sentences.';
const maxShortLength = 300;
const maxExcerptLength = 700;
/** How much of a text each writer is shown. */
const maxLocalInput = 1800;
const maxServerInput = 12_000;

/** Begun for it, the local model names a thing. Left to itself, it may copy a picture's words, or make up facts from them. */
const captionOpening = 'A photo of';

export const captionPrompt = (features: Float32Array): Prompt => ({
  before: '<|im_start|>User:<fake_token_around_image><global-img>',
  subject: features,
  after: `<fake_token_around_image>${captionTask}<end_of_utterance>\nAssistant: ${captionOpening}`,
  maxTokens: 40,
});

export const summaryPrompt = (text: string): Prompt => ({
  before: `<|im_start|>system\n${textTask}<|im_end|>\n<|im_start|>user\n`,
  subject: text.slice(0, 4000),
  after: '<|im_end|>\n<|im_start|>assistant\n',
  maxTokens: 100,
});

/** A last sentence that the token limit cut off is dropped. */
function sentencesWritten(text: string, language = 'en'): string[] {
  const all = sentencesOf(text, language);
  return all.length > 1 && !isWhole(all.at(-1) ?? '') ? all.slice(0, -1) : all;
}

function summaryOf(short: string | undefined, long: string, summaryModel: string): Summary {
  return { summaryShort: shorten(short ?? '', maxShortLength), summaryLong: long, summaryModel };
}

const written = (sentences: string[], model: string): Summary => summaryOf(sentences[0], sentences.join(' '), model);

/** What a video shows, then what is said in it. */
export function withSpeech(seen: Summary, said: Summary): Summary {
  const quote = (text: string): string => (said.summaryModel === 'excerpt' ? `“${text}”` : text);
  const room = maxShortLength - seen.summaryShort.length - 3;
  return {
    summaryShort: room < 40 ? seen.summaryShort : `${seen.summaryShort} ${quote(shorten(said.summaryShort, room))}`,
    summaryLong: `${seen.summaryLong} ${quote(said.summaryLong)}`,
    summaryModel: seen.summaryModel,
  };
}

/** Summaries from the local models, from the deployment's OpenAI-compatible server, or from a text's own sentences. */
export class Summarizer {
  constructor(
    private readonly settings: ChatSettings,
    private readonly models: InferenceModels,
  ) {}

  async ofPicture(picture: Raster, asJpeg: () => Promise<Buffer>, signal?: AbortSignal): Promise<Summary> {
    const { text, model } = await (this.settings.summaryUrl
      ? this.askServer(await asJpeg(), signal)
      : this.caption(picture));
    return written([...new Set(sentencesWritten(text).map(withoutFiller))], model);
  }

  async ofText(whole: string, signal?: AbortSignal): Promise<Summary> {
    const start = oneLine(whole.slice(0, 4 * maxServerInput));
    const language = languageOf(start);
    if (start.length <= maxShortLength) return summaryOf(sentencesOf(start, language)[0], start, 'excerpt');
    const ranked = rankSentences(whole, language, this.settings.summaryUrl ? 100 : 16);
    const upTo = (length: number): string => (start.length <= length ? start : inTextOrder(ranked, length).join(' '));

    if (this.settings.summaryUrl) {
      const messages = [
        { role: 'system', content: textTask },
        { role: 'user', content: upTo(maxServerInput) },
      ];
      const { text, model } = await askChatServer(this.settings, messages, signal);
      return written(sentencesWritten(text, language), model);
    }
    // The local writer knows only English, and invents even in that. A dull summary is better than a false one.
    if (language === 'en' && isWhole(ranked[0]?.text ?? '')) {
      const { summarizer } = this.models;
      const source = upTo(maxLocalInput);
      const sentences = sentencesWritten(await summarizer.run(summaryPrompt(source)));
      const stray = sentences.findIndex((sentence) => !isWhole(sentence) || !isGrounded(sentence, source));
      const kept = stray < 0 ? sentences : sentences.slice(0, stray);
      if (kept.length > 0) return written(kept, summarizer.name);
    }
    const chosen = inTextOrder(ranked.slice(0, 3), maxExcerptLength);
    return summaryOf(chosen[0], shorten(chosen.join(' '), maxExcerptLength), 'excerpt');
  }

  private async caption(picture: Raster): Promise<{ text: string; model: string }> {
    const { captionEncoder, captioner } = this.models;
    const rest = await captioner.run(captionPrompt(await captionEncoder.run(picture)));
    return { text: `${captionOpening} ${rest}`, model: captioner.name };
  }

  private askServer(jpeg: Buffer, signal?: AbortSignal): Promise<{ text: string; model: string }> {
    const content = [
      { type: 'text', text: serverCaptionTask },
      { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${jpeg.toString('base64')}` } },
    ];
    return askChatServer(this.settings, [{ role: 'user', content }], signal);
  }
}
