import { Injectable } from '@nestjs/common';
import { FaceGrouper } from '#faces';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

/** Gives each face to its person, and so to that person's name. It commits for itself, as it changes other assets too. */
@Injectable()
export class GroupPeople implements Stage {
  constructor(private readonly grouper: FaceGrouper) {}

  async run({ asset: { id, tenantId }, isRerun }: StageContext): Promise<StageResult> {
    await this.grouper.group(tenantId, id, { replacing: isRerun, givesNames: true });
    return {};
  }
}
