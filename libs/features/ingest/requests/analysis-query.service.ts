import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AssetPages, AssetRecords, assetRecordSchema, unexpired, type ShownAsset } from '#assets';
import { isUuid, listOf, sql, type Listed } from '#platform';
import type { Caller } from '#tenants';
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
    captureLocalTime: true,
    captureOffset: true,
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

type Analysis = z.output<typeof analysisSchema>;
export type Analyses = Omit<z.output<typeof analysesSchema>, 'assets'> & { assets: Listed<Analysis> };

/** What ingest has learned of many assets, in one call. */
@Injectable()
export class AnalysisQueryService {
  constructor(
    private readonly pages: AssetPages,
    private readonly records: AssetRecords,
    private readonly vectors: VectorRepository,
  ) {}

  async of(caller: Caller, { ids, includeEmbeddings }: z.output<typeof analysisRequestSchema>): Promise<Analyses> {
    const wanted = ids.filter(isUuid);
    const found = await this.pages.read(caller.tenant, {
      where: sql`asset.id = ANY (${wanted}) AND trashed_at IS NULL AND ${unexpired}`,
      order: sql`array_position(${wanted}::uuid[], asset.id)`,
      slice: sql``,
      fields: ['ai', 'exif'],
    });
    const vectors = await this.vectors.mainOf(caller.tenant, includeEmbeddings ? found.map(({ id }) => id) : []);
    const batches = this.analysesOf(caller, this.pages.withText(caller.tenant, found, 'shown'), vectors);
    return { assets: await listOf(batches, found.length), requested: ids.length, returned: found.length };
  }

  private async *analysesOf(
    caller: Caller,
    batches: AsyncIterable<ShownAsset[]>,
    vectors: Map<string, Float32Array>,
  ): AsyncIterable<Analysis[]> {
    for await (const batch of batches)
      yield batch.map((asset) => {
        const vector = vectors.get(asset.id);
        return analysisSchema.parse({ ...this.records.of(asset, caller), embedding: vector ? padded(vector) : null });
      });
  }
}
