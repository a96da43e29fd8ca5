import type { Settings } from '#platform';
import { modelFor, type ModelSetting } from './catalog.js';
import type { EmbeddingModel, PictureModel } from './embedding-models.js';
import type { Raster } from './raster.js';
import type { Span } from './speech/spans.js';
import type { WindowTranscript } from './speech/transcribe.js';
import type { FaceSearch, FoundFace } from './tasks/faces.js';
import type { Prompt } from './tasks/language.js';
import type { PictureOutput } from './tasks/picture.js';
import type { Recognized } from './tasks/ocr.js';
import type { QueryAndPassage } from './tasks/reranking.js';
import { LazyModel, type Chosen } from './threads/lazy-model.js';
import type { TaskName } from './threads/tasks.js';

/** The models of one process. None takes memory until it is used. */
export class InferenceModels {
  readonly faces: LazyModel<FaceSearch, FoundFace[]>;
  readonly ocr: LazyModel<Raster, Recognized>;
  readonly speech: LazyModel<Float32Array, WindowTranscript>;
  readonly speechDetection: LazyModel<Float32Array, Span[]>;
  /** The two halves of the caption model are batched apart, since only decoding gains by it on a CPU. */
  readonly captionEncoder: LazyModel<Raster, Float32Array>;
  readonly captioner: LazyModel<Prompt, string>;
  readonly summarizer: LazyModel<Prompt, string>;
  readonly reranker: LazyModel<QueryAndPassage, number>;
  readonly cutout: LazyModel<Raster, PictureOutput>;
  readonly moderator: LazyModel<Raster, PictureOutput>;

  private readonly loaded = new Map<string, { close(): Promise<void> }>();

  constructor(private readonly settings: Settings) {
    const lazy = <Input, Output>(label: string, task: TaskName, ...names: ModelSetting[]): LazyModel<Input, Output> => {
      const chosen = names.map((setting): Chosen => [setting, modelFor(setting, settings)]);
      return this.once(label, () => new LazyModel(label, task, chosen, settings));
    };
    this.faces = lazy('faces', 'faces', 'faceDetectionModel', 'faceRecognitionModel');
    this.ocr = lazy('ocr', 'ocr', 'ocrModel');
    this.speech = lazy('speech', 'speech', 'speechModel');
    this.speechDetection = lazy('speech_detection', 'speechDetection', 'speechDetectionModel');
    this.captionEncoder = lazy('caption_encoder', 'vision', 'captionModel');
    this.captioner = lazy('caption', 'generation', 'captionModel');
    this.summarizer = lazy('summary', 'generation', 'summaryModel');
    this.reranker = lazy('reranking', 'reranking', 'rerankingModel');
    this.cutout = lazy('cutout', 'picture', 'cutoutModel');
    this.moderator = lazy('moderation', 'picture', 'moderationModel');
  }

  /** There are two only while the model is being changed. */
  passages(model: EmbeddingModel): LazyModel<string, Float32Array> {
    return this.embedding('passages', 'passages', ['passageModel', model]);
  }

  /** For a process that seldom looks at a picture, and so does not keep an `ImageTextEncoder` for it. */
  pictures(model: PictureModel): LazyModel<Uint8Array, Float32Array> {
    return this.embedding('picture', 'pictures', ['embeddingModel', model]);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(Array.from(this.loaded.values(), (model) => model.close()));
  }

  private embedding<Input>(label: string, task: TaskName, chosen: Chosen): LazyModel<Input, Float32Array> {
    const [, model] = chosen;
    const planOf = ([folder]: string[]): unknown => ({ model, folder });
    return this.once(`${label} ${model.name}`, () => new LazyModel(label, task, [chosen], this.settings, planOf));
  }

  private once<Input, Output>(key: string, make: () => LazyModel<Input, Output>): LazyModel<Input, Output> {
    if (!this.loaded.has(key)) this.loaded.set(key, make());
    return this.loaded.get(key) as LazyModel<Input, Output>;
  }
}
