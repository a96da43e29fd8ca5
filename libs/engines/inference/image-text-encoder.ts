import type { Settings } from '#platform';
import type { PictureModel } from './embedding-models.js';
import { fetchModel } from './files/model-files.js';
import { ModelThread, type ThreadSettings } from './threads/model-thread.js';

export type InferenceSettings = Pick<Settings, 'cache' | 'models'> & ThreadSettings;

/** One half of an image-text model, loaded without the other. Both give unit vectors in the same space. */
export class ImageTextEncoder<Input> {
  private constructor(
    readonly model: PictureModel,
    private readonly thread: ModelThread<Input, Float32Array>,
  ) {}

  /** Takes RGB bytes, `model.picture.side` pixels square. */
  static async forPictures(model: PictureModel, settings: InferenceSettings): Promise<ImageTextEncoder<Uint8Array>> {
    const plan = { model, folder: await fetchModel(model, settings) };
    return new ImageTextEncoder(model, await ModelThread.open({ task: 'pictures', plan, label: 'picture' }, settings));
  }

  static async forText(model: PictureModel, settings: InferenceSettings): Promise<ImageTextEncoder<string>> {
    const plan = { model, folder: await fetchModel(model, settings) };
    return new ImageTextEncoder(model, await ModelThread.open({ task: 'texts', plan, label: 'text' }, settings));
  }

  encode(input: Input): Promise<Float32Array> {
    return this.thread.run(input);
  }

  /** Runs exactly these inputs together. */
  runBatch(inputs: Input[]): Promise<Float32Array[]> {
    return this.thread.runBatch(inputs);
  }

  close(): Promise<void> {
    return this.thread.close();
  }
}
