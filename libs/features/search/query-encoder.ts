import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { inspect, load, opaquePixels, toSquare } from '#imaging';
import { ImageTextEncoder, InferenceModels, LoadedModels } from '#inference';
import { passageModel, pictureModel } from '#inference/models';
import { smallInputSide } from '#ingest/worker';
import { JobRegistry, WorkerHeartbeat } from '#jobs';
import { encodeVector, ObjectStore, Settings } from '#platform';
import { EmbeddingSpaces } from '#vectors';

/** Answers the API's requests for a query's vector. */
@Injectable()
export class QueryEncoder implements OnModuleInit, OnApplicationShutdown {
  private readonly encoders: LoadedModels<ImageTextEncoder<string>>;

  constructor(
    private readonly settings: Settings,
    private readonly heartbeat: WorkerHeartbeat,
    private readonly spaces: EmbeddingSpaces,
    models: InferenceModels,
    objects: ObjectStore,
    handlers: JobRegistry,
  ) {
    this.encoders = new LoadedModels((name) => ImageTextEncoder.forText(pictureModel(settings, name), settings));
    handlers.onRpc('query.encode', async ({ model, text, kind }) => {
      const passages = passageModel(settings, model);
      const vector =
        kind === 'passage'
          ? await models.passages(passages).run(passages.text.queryPrefix + text)
          : await this.encodeForPictures(model, text);
      return { vector: encodeVector(vector).toString('base64') };
    });
    handlers.onRpc('query.encodePicture', async ({ model: name, key }) => {
      const model = pictureModel(settings, name);
      const bytes = await objects.read(key);
      const source = await load(bytes, await inspect(bytes, settings.maxSourcePixels));
      const square = await toSquare(await opaquePixels(source, smallInputSide), model.picture);
      return { vector: encodeVector(await models.pictures(model).run(square)).toString('base64') };
    });
  }

  async onModuleInit(): Promise<void> {
    for (const name of await this.spaces.neededAtStart()) await this.encoders.get(name);
    this.heartbeat.usesDevice(this.settings.device);
  }

  onApplicationShutdown(): Promise<void> {
    return this.encoders.close();
  }

  private async encodeForPictures(name: string, text: string): Promise<Float32Array> {
    const encoder = await this.encoders.get(name);
    return encoder.encode(encoder.model.text.queryPrefix + text);
  }
}
