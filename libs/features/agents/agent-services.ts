import { Injectable } from '@nestjs/common';
import { AssetQueryService, Assets, AssetUpdateService, parseAssetId, Trash } from '#assets';
import { Groups, Relationships } from '#dam';
import { Redirects } from '#delivery';
import { Generations } from '#generation';
import { ModerationQueue, ReanalysisService } from '#ingest';
import { WorkerRpc } from '#jobs';
import { Search } from '#search';
import { Ownership, Support, type Caller } from '#tenants';
import { Uploads } from '#upload';

/** The services behind REST, which the tools call too. */
@Injectable()
export class AgentServices {
  constructor(
    private readonly assets: Assets,
    private readonly ownership: Ownership,
    readonly library: AssetQueryService,
    readonly search: Search,
    readonly uploads: Uploads,
    readonly generations: Generations,
    readonly edits: AssetUpdateService,
    readonly trash: Trash,
    readonly reanalysis: ReanalysisService,
    readonly review: ModerationQueue,
    readonly redirects: Redirects,
    readonly groups: Groups,
    readonly relationships: Relationships,
    readonly support: Support,
    readonly rpc: WorkerRpc,
  ) {}

  /** Gives the id back if the session may reach the asset. Another end user's is as missing as another tenant's. */
  async own(caller: Caller, given: string): Promise<string> {
    await this.ownership.assert(caller, 'asset', given);
    return (await this.assets.get(caller.tenant, parseAssetId(given))).id;
  }
}
