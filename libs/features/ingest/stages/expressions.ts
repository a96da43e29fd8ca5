import { Injectable } from '@nestjs/common';
import { FaceRepository, type Face } from '#faces';
import type { Pixels } from '#imaging';
import { expressionOf } from '#inference/models';
import { faceFrameDecoding } from '../inputs/face-frames.js';
import { ImageEmbedder, largeInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Of the doubted faces, and of the others, only this many of the largest are looked at. */
const maxLooks = 12;

/** The pictures that these faces' boxes belong to: the asset's own, or frames of a video. */
async function* picturesOf(
  faces: Face[],
  { asset, inputs, signal }: StageContext,
): AsyncIterable<{ pixels: Pixels; faces: Face[] }> {
  if (faces.length === 0) return;
  if (!asset.media?.video) {
    yield { pixels: await inputs.pixels(asset, largeInputSide), faces };
    return;
  }
  const byTime = Map.groupBy(faces, ({ appearance }) => appearance?.time ?? 0);
  const frames = Array.from(byTime, ([time, own]) => ({ time, faces: own }));
  yield* inputs.framesAt(asset, frames, faceFrameDecoding, signal);
}

/** Has the image-text model look at each face: whether a doubted one is a person's, and its smile and eyes. */
@Injectable()
export class Expressions implements Stage {
  constructor(
    private readonly embedder: ImageEmbedder,
    private readonly faces: FaceRepository,
  ) {}

  async run(context: StageContext): Promise<StageResult> {
    const { id, tenantId: tenant, config } = context.asset;
    const all = (await this.faces.ofAsset(tenant, id)).sort((a, b) => b.box.width - a.box.width);
    const chosen = [false, true].flatMap((sure) =>
      all.filter(({ confirmed }) => confirmed === sure && (!sure || config.quality_metrics)).slice(0, maxLooks),
    );
    const { name, encode, phrases } = await this.embedder.open();
    const look = async (face: Face, pixels: Pixels): Promise<Face> => {
      const { left, top, width, height } = face.box;
      const head = { left: left - 0.4 * width, top: top - 0.25 * height, width: 1.8 * width, height: 1.4 * height };
      const { isPerson, ...expression } = await expressionOf(await encode(pixels, head), phrases);
      return { ...face, ...expression, confirmed: face.confirmed || isPerson };
    };
    const seen: Face[] = [];
    for await (const { pixels, faces } of picturesOf(chosen, context)) {
      const described = await Promise.all(faces.map((face) => look(face, pixels)));
      seen.push(...described);
    }
    return {
      model: name,
      save: async (tx, { ai }) => {
        for (const face of seen) await this.faces.describe(tx, tenant, face.id, face);
        const { faces, faceDetails } = await this.faces.analysisOf(tx, tenant, id);
        return { ai: { ...ai, faces, ...(config.quality_metrics && { faceDetails }) } };
      },
    };
  }
}
