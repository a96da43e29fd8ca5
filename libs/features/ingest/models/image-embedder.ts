import { Readable } from 'node:stream';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { toSquare, type Pixels, type Rectangle } from '#imaging';
import { ImageTextEncoder, LoadedModels } from '#inference';
import { Phrases, pictureModel } from '#inference/models';
import { WorkerHeartbeat, WorkerRpc } from '#jobs';
import { decodeVector, Settings } from '#platform';
import { EmbeddingSpaces } from '#vectors';

/** Enough for a model that takes a few hundred pixels a side, and what the smaller proxy holds. */
export const smallInputSide = 800;
/** For small faces and small print. */
export const largeInputSide = 2048;

/** One image-text model's view of pictures. */
export interface ImageEncoder {
  name: string;
  phrases: Phrases;
  encode: (pixels: Pixels, part?: Rectangle) => Promise<Float32Array>;
  /** Several at a time, so that a video's frames share batches while the next are decoded. */
  encodeAll: <Item extends { pixels: Pixels }>(
    items: AsyncIterable<Item>,
  ) => Promise<(Omit<Item, 'pixels'> & { vector: Float32Array })[]>;
  close: () => Promise<void>;
}

/** The image-text model, for the stages that share it. */
@Injectable()
export class ImageEmbedder implements OnApplicationShutdown {
  private readonly encoders: LoadedModels<ImageEncoder>;

  constructor(
    settings: Settings,
    heartbeat: WorkerHeartbeat,
    rpc: WorkerRpc,
    private readonly spaces: EmbeddingSpaces,
  ) {
    this.encoders = new LoadedModels(async (name) => {
      const encoder = await ImageTextEncoder.forPictures(pictureModel(settings, name), settings);
      heartbeat.usesDevice(settings.device);
      // A phrase that is not shipped is encoded by the pool that has the text half loaded.
      const phrases = new Phrases(encoder.model, async (text) => {
        const { vector } = await rpc.ask('query', 'query.encode', { model: name, text, kind: 'picture' });
        return decodeVector(Buffer.from(vector, 'base64'));
      });
      const encode: ImageEncoder['encode'] = async (pixels, part) =>
        encoder.encode(await toSquare(pixels, encoder.model.picture, part));
      const encodeItem = async ({ pixels, ...rest }: { pixels: Pixels }): Promise<object> => ({
        ...rest,
        vector: await encode(pixels),
      });
      const options = { concurrency: settings.inferenceBatch };
      return {
        name,
        phrases,
        encode,
        encodeAll: (items) => Readable.from(items).map(encodeItem, options).toArray(),
        close: () => encoder.close(),
      };
    });
  }

  async loadAtStart(): Promise<void> {
    for (const name of await this.spaces.neededAtStart()) await this.open(name);
  }

  /** Of the model that is searched, unless another is named. */
  async open(name?: string): Promise<ImageEncoder> {
    return this.encoders.get(name ?? (await this.spaces.pictures()).name);
  }

  onApplicationShutdown(): Promise<void> {
    return this.encoders.close();
  }
}
