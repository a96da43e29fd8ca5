import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  assertReleased,
  AssetHistory,
  Assets,
  isPending,
  StageRepository,
  type Asset,
  type IngestConfig,
} from '#assets';
import { FaceRepository } from '#faces';
import { acknowledgementSchema, Database, type Acknowledgement, type Transaction } from '#platform';
import type { Caller } from '#tenants';
import { PipelineService } from '../pipeline/pipeline.service.js';
import { pipeline, stageNames, withDependents, type StageName } from '../pipeline/steps.js';

const flag = z.boolean().optional();
export const analyzeSchema = z.object({
  config: z
    .object({ auto_tag: flag, auto_summarize: flag, vectorize: flag, location_lookup: flag, quality_metrics: flag })
    .default({})
    .describe('Without `stages`, each is true unless it is given.'),
  stages: z
    .array(z.enum(stageNames))
    .min(1)
    .optional()
    .describe('Runs only these, and the stages that use their results. Naming a stage turns its flag on.'),
});
export const summarizedSchema = acknowledgementSchema.extend({ summary: z.string().optional() });

const everything = {
  auto_tag: true,
  auto_summarize: true,
  vectorize: true,
  location_lookup: true,
  quality_metrics: true,
};
const queued = 'Asset queued for analysis';

const flagsOf = (names: StageName[]): Partial<IngestConfig> =>
  Object.fromEntries(pipeline.flatMap(({ stage, flag }) => (flag && names.includes(stage) ? [[flag, true]] : [])));

@Injectable()
export class ReanalysisService {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly stages: StageRepository,
    private readonly faces: FaceRepository,
    private readonly service: PipelineService,
    private readonly history: AssetHistory,
  ) {}

  analyze(
    caller: Caller,
    id: string,
    { config, stages }: Partial<z.output<typeof analyzeSchema>>,
  ): Promise<Acknowledgement> {
    return this.database.transaction(async (tx) => {
      const asset = assertReleased(await this.assets.lock(tx, caller.tenant, id));
      await this.rerun(tx, caller, asset, stages ?? stageNames, {
        ...(stages ? flagsOf(stages) : everything),
        ...config,
      });
      await this.history.record(tx, caller, 'analyzed', [asset]);
      return { id, message: queued };
    });
  }

  /** Clients poll this, so it runs only what has not had its chance: a recording with no speech is transcribed once. */
  summarize(caller: Caller, id: string): Promise<z.output<typeof summarizedSchema>> {
    return this.database.transaction(async (tx) => {
      const asset = assertReleased(await this.assets.lock(tx, caller.tenant, id));
      if (asset.ai.summaryShort) return { id, summary: asset.ai.summaryShort, message: 'Summary already exists' };
      const states = await this.stages.of(tx, asset.id);
      const due = (['transcribe', 'summarize'] as const).filter((name) => {
        const state = states[name];
        if (name === 'transcribe' && asset.deliverable && !asset.media?.audio) return false;
        if (!state || state.status === 'done') return false;
        return !asset.config.auto_summarize || state.status === 'failed' || state.version === 0;
      });
      const isUnderWay = asset.config.auto_summarize && states.summarize && isPending(states.summarize);
      if (!isUnderWay && (due.length > 0 || asset.status === 'failed'))
        await this.rerun(tx, caller, asset, due, { auto_summarize: true });
      return { id, message: queued };
    });
  }

  private async rerun(
    tx: Transaction,
    by: Caller,
    asset: Asset,
    named: StageName[],
    flags: Partial<IngestConfig>,
  ): Promise<void> {
    // After a gate has failed, nothing can run until it has passed, and what it kept from running has to run too.
    const unfinished = stageNames.filter((name) => asset.status === 'failed' && asset.stages[name]?.status !== 'done');
    const stages = withDependents([...named, ...unfinished]);
    const { faces, faceDetails, ...withoutFaces } = asset.ai;
    // The contract has faces lose their ids and names. Every other result stays until the new one replaces it.
    const clearsFaces = named.includes('faces');
    if (clearsFaces) await this.faces.clear(tx, asset.tenantId, asset.id);
    const changes = { config: { ...asset.config, ...flags }, ...(clearsFaces && { ai: withoutFaces }) };
    await this.service.request(tx, asset, { stages, by, changes });
  }
}
