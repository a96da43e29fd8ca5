import { Injectable } from '@nestjs/common';
import type { Media } from '#av';
import { FaceRepository, trackFaces, type FrameFaces, type NewFace } from '#faces';
import { inspect, load, opaquePixels } from '#imaging';
import { InferenceModels } from '#inference';
import { JobRegistry, WorkerHeartbeat } from '#jobs';
import { Missing, ObjectStore, Settings } from '#platform';
import { faceFrameDecoding, faceFramesOf } from '../inputs/face-frames.js';
import { largeInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** These bound the work and the rows that a video of a crowd takes. */
const maxFacesInFrame = 20;
const maxFacesInVideo = 50;

interface Found {
  faces: NewFace[];
  note?: string;
}

/** The faces of a picture, or one face for each person in a video. */
@Injectable()
export class DetectFaces implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly models: InferenceModels,
    private readonly faces: FaceRepository,
    private readonly heartbeat: WorkerHeartbeat,
    objects: ObjectStore,
    handlers: JobRegistry,
  ) {
    handlers.onRpc('faces.find', async ({ key }) => {
      const bytes = await objects.read(key);
      const source = await load(bytes, await inspect(bytes, settings.maxSourcePixels));
      try {
        const found = await models.faces.run(await opaquePixels(source, largeInputSide));
        return { boxes: found.flatMap(({ box, confirmed }) => (confirmed ? box : [])) };
      } catch (error) {
        if (error instanceof Missing) return {};
        throw error;
      }
    });
  }

  async run(context: StageContext): Promise<StageResult> {
    const { media } = context.asset;
    const { faces, note } = await (media?.video ? this.ofVideo(context, media) : this.ofPicture(context));
    this.heartbeat.usesDevice(this.settings.device);
    return {
      model: this.models.faces.name,
      note,
      save: async (tx, { id, tenantId: tenant, ai }) => {
        await this.faces.save(tx, tenant, id, this.settings.faceRecognitionModel, faces);
        return { ai: { ...ai, faces: (await this.faces.analysisOf(tx, tenant, id)).faces } };
      },
    };
  }

  private async ofPicture({ asset, inputs }: StageContext): Promise<Found> {
    return { faces: await this.models.faces.run(await inputs.pixels(asset, largeInputSide)) };
  }

  private async ofVideo({ asset, inputs, signal }: StageContext, media: Media): Promise<Found> {
    const frames: FrameFaces[] = [];
    for await (const { pixels, ...frame } of inputs.framesAt(asset, faceFramesOf(media), faceFrameDecoding, signal)) {
      signal.throwIfAborted();
      // The frames of one run of ffmpeg share a buffer, all of which would be sent to the model's thread.
      const data = Buffer.from(pixels.data);
      const faces = await this.models.faces.run({ ...pixels, data, maxFaces: maxFacesInFrame });
      frames.push({ ...frame, faces });
    }
    const faces = trackFaces(frames);
    if (faces.length <= maxFacesInVideo) return { faces };
    const note = `only the ${maxFacesInVideo} of ${faces.length} faces that are seen most are kept`;
    return { faces: faces.slice(0, maxFacesInVideo), note };
  }
}
