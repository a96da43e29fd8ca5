import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AssetRecords, assetRecordSchema, Assets, isUuid } from '#assets';
import type { Caller } from '#tenancy';
import { padded, VectorRepository } from '#vectors';

export const analysisRequestSchema = z.object({
  ids: z.array(z.string()).min(1).max(200),
  includeEmbeddings: z.boolean().default(false),
});

const analysisSchema = assetRecordSchema
  .pick({
    id: true,
    originalName: true,
    mimeType: true,
    status: true,
    width: true,
    height: true,
    captureDate: true,
    cameraMake: true,
    cameraModel: true,
    locationString: true,
    exif: true,
    ai: true,
    cutout: true,
    embeddingModel: true,
  })
  .extend({
    embedding: z
      .array(z.number())
      .nullable()
      .describe('On request: the main vector, of unit length, padded with zeros to 1024.'),
  });

export const analysesSchema = z.object({ assets: z.array(analysisSchema), requested: z.int(), returned: z.int() });

/** What ingest has learned of many assets, in one call. */
@Injectable()
export class AnalysisQueryService {
  constructor(
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly vectors: VectorRepository,
  ) {}

  async of(
    caller: Caller,
    { ids, includeEmbeddings }: z.output<typeof analysisRequestSchema>,
  ): Promise<z.output<typeof analysesSchema>> {
    const found = (await this.assets.findMany(caller.tenant, ids.filter(isUuid))).filter(({ trashedAt }) => !trashedAt);
    const vectors = await this.vectors.mainOf(caller.tenant, includeEmbeddings ? found.map(({ id }) => id) : []);
    const assets = found.map((asset) => {
      const vector = vectors.get(asset.id);
      const embedding = vector ? padded(vector) : null;
      return analysisSchema.parse({ ...this.records.of(asset, caller), embedding });
    });
    return { assets, requested: ids.length, returned: assets.length };
  }
}
