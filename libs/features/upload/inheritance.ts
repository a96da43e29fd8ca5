import { Injectable } from '@nestjs/common';
import {
  blockedStatuses,
  correctedFields,
  findingsOf,
  StageRepository,
  uncorrected,
  type Asset,
  type AssetChanges,
  type StageStates,
} from '#assets';
import { momentInName, noCapture } from '#exif/types';
import { FaceRepository } from '#faces';
import { inheritedStages } from '#ingest';
import type { Transaction } from '#platform';
import { VectorRepository } from '#vectors';

export const checks = [
  { flag: 'antivirus_scan', stage: 'scan' },
  { flag: 'content_moderation', stage: 'moderate' },
] as const;

/** Changes to an asset, and the stages that it need not run or pay for. */
export type Inherited = AssetChanges & { inherited?: StageStates };

/** What an asset takes from the one whose file it shares. */
@Injectable()
export class Inheritance {
  constructor(
    private readonly vectors: VectorRepository,
    private readonly faces: FaceRepository,
    private readonly stages: StageRepository,
  ) {}

  /** With `findings`, nothing that a person wrote is passed on: no tags, metadata, names or corrections. */
  async pass(tx: Transaction, original: Asset, heir: Asset, what: 'everything' | 'findings'): Promise<Inherited> {
    const isWhole = what === 'everything';
    await this.vectors.copy(tx, heir.tenantId, original.id, heir.id);
    await this.faces.copy(tx, heir.tenantId, original.id, heir.id, { withNames: isWhole });
    const { faces, faceDetails } = await this.faces.analysisOf(tx, heir.tenantId, heir.id);

    const stages = inheritedStages(original, await this.stages.of(tx, original.id), heir.run);
    const { exif, locate, ...withoutExif } = stages;
    // A rating in the metadata may be the file's own or a person's, and only reading the file tells which.
    const hasRating = !isWhole && 'rating' in original.metadata;
    // The same holds for a date, which may be from the name of either.
    const names = [original.originalName, heir.originalName];
    const mayBeDatedByName = names[0] !== names[1] && names.some((name) => momentInName(name));
    const readsExifAgain = original.corrections ?? heir.corrections ?? (hasRating || mayBeDatedByName);
    const metadata = isWhole ? original.metadata : { ...(original.hlsStream && { hls_status: 'ready' }) };
    return {
      ...findingsOf(original),
      ai: { ...original.ai, ...(original.ai.faces && { faces }), ...(original.ai.faceDetails && { faceDetails }) },
      ...(mayBeDatedByName && noCapture),
      // What was corrected on the original is not the file's own. What was corrected on the heir stays.
      ...(original.corrections && { ...uncorrected, corrections: heir.corrections }),
      ...correctedFields(heir),
      ...(heir.corrections?.location !== undefined && { locationString: heir.locationString }),
      fileId: original.fileId,
      duplicate: true,
      // The original may be about to be blocked by a check that this upload did not ask for.
      config: {
        ...heir.config,
        ...Object.fromEntries(checks.map(({ flag }) => [flag, heir.config[flag] || original.config[flag]])),
      },
      tags: [...new Set([...(isWhole ? original.tags : []), ...heir.tags])],
      metadata: { ...metadata, ...heir.metadata },
      ...(blockedStatuses.includes(original.status) && { status: original.status }),
      inherited: readsExifAgain ? withoutExif : stages,
    };
  }
}
