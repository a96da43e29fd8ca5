import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { inspect, load, opaquePixels, toSquare } from '#imaging';
import { ImageTextEncoder, InferenceModels, LoadedModels, queryCalibrator, type QueryCalibrator } from '#inference';
import { passageModel, pictureModel, type EmbeddingModel } from '#inference/models';
import { smallInputSide } from '#ingest/worker';
import { JobRegistry, WorkerHeartbeat } from '#jobs';
import { encodeVector, Missing, ObjectStore, Settings } from '#platform';
import { EmbeddingSpaces } from '#vectors';

/** Answers the API's requests for a query's vector, for how its cosines become scores, and for reranking. */
@Injectable()
export class QueryEncoder implements OnModuleInit, OnApplicationShutdown {
  private readonly encoders: LoadedModels<ImageTextEncoder<string>>;
  /** By model. They are small, so they stay when an idle model is unloaded. */
  private readonly calibrators = new Map<string, Promise<QueryCalibrator>>();

  constructor(
    private readonly settings: Settings,
    private readonly heartbeat: WorkerHeartbeat,
    private readonly spaces: EmbeddingSpaces,
    models: InferenceModels,
    objects: ObjectStore,
    handlers: JobRegistry,
  ) {
    this.encoders = new LoadedModels((name) => ImageTextEncoder.forText(pictureModel(settings, name), settings));
    handlers.onRpc('query.encode', async ({ model: name, text, kind }) => {
      const model = kind === 'passage' ? passageModel(settings, name) : pictureModel(settings, name);
      const encode = async (input: string): Promise<Float32Array> =>
        kind === 'passage' ? models.passages(model).run(input) : (await this.encoders.get(name)).encode(input);
      const vector = await encode(model.text.queryPrefix + text);
      const calibrate = await this.calibratorOf(model, encode);
      return { vector: encodeVector(vector).toString('base64'), calibration: calibrate(vector) };
    });
    handlers.onRpc('query.rerank', async ({ query, passages }) => {
      try {
        return { relevances: await Promise.all(passages.map((passage) => models.reranker.run({ query, passage }))) };
      } catch (error) {
        if (error instanceof Missing) return { relevances: [] };
        throw error;
      }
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

  private calibratorOf(
    model: EmbeddingModel,
    encode: (text: string) => Promise<Float32Array>,
  ): Promise<QueryCalibrator> {
    const known = this.calibrators.get(model.name);
    if (known) return known;
    const calibrator = queryCalibrator(model, encode);
    this.calibrators.set(model.name, calibrator);
    calibrator.catch(() => this.calibrators.delete(model.name));
    return calibrator;
  }
}
