import { Injectable } from '@nestjs/common';
import { FaceRepository, type Face } from '#faces';
import { expressionOf } from '#inference/models';
import { ImageEmbedder, largeInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Of the doubted faces, and of the others, only this many of the largest are looked at. */
const maxLooks = 12;

/** Has the image-text model look at each face: whether a doubted one is a person's, and its smile and eyes. */
@Injectable()
export class Expressions implements Stage {
  constructor(
    private readonly embedder: ImageEmbedder,
    private readonly faces: FaceRepository,
  ) {}

  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    const { id, tenantId: tenant, config } = asset;
    const all = (await this.faces.ofAsset(tenant, id)).sort((a, b) => b.box.width - a.box.width);
    const chosen = [false, true].flatMap((sure) =>
      all.filter(({ confirmed }) => confirmed === sure && (!sure || config.quality_metrics)).slice(0, maxLooks),
    );
    const { name, encode, phrases } = await this.embedder.open();
    const seen = await Promise.all(
      chosen.map(async (face): Promise<Face> => {
        const { left, top, width, height } = face.box;
        const head = { left: left - 0.4 * width, top: top - 0.25 * height, width: 1.8 * width, height: 1.4 * height };
        const vector = await encode(await inputs.pixels(asset, largeInputSide), head);
        const { isPerson, ...expression } = await expressionOf(vector, phrases);
        return { ...face, ...expression, confirmed: face.confirmed || isPerson };
      }),
    );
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
