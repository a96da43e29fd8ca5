import { Injectable } from '@nestjs/common';
import { FaceRepository } from '#faces';
import { InferenceModels } from '#inference';
import { WorkerHeartbeat } from '#jobs';
import { Settings } from '#platform';
import { largeInputSide } from '../models/image-embedder.js';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

@Injectable()
export class DetectFaces implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly models: InferenceModels,
    private readonly faces: FaceRepository,
    private readonly heartbeat: WorkerHeartbeat,
  ) {}

  async run({ asset, inputs }: StageContext): Promise<StageResult> {
    const found = await this.models.faces.run(await inputs.pixels(asset, largeInputSide));
    this.heartbeat.usesDevice(this.settings.device);
    return {
      model: this.models.faces.name,
      save: async (tx, { id, tenantId: tenant, ai }) => {
        await this.faces.save(tx, tenant, id, this.settings.faceRecognitionModel, found);
        return { ai: { ...ai, faces: (await this.faces.analysisOf(tx, tenant, id)).faces } };
      },
    };
  }
}
