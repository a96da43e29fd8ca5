import { Injectable } from '@nestjs/common';
import { Assets, Paths, type ServedAsset } from '#assets';
import type { TenantId } from '#platform';
import { Tenants, type Tenant } from '#tenants';
import { Backgrounds, type Background } from '../backgrounds/backgrounds.js';
import { Transformations, type Transformation } from '../transformations/transformations.js';

/** What access depends on, read afresh. The edge puts a short memory in front of it. */
@Injectable()
export class AssetAccessLookup {
  constructor(
    private readonly assets: Assets,
    private readonly paths: Paths,
    private readonly tenants: Tenants,
    private readonly transformations: Transformations,
    private readonly backgrounds: Backgrounds,
  ) {}

  background(tenant: TenantId, id: string): Promise<Background> {
    return this.backgrounds.get(tenant, id);
  }

  asset(id: string): Promise<ServedAsset | undefined> {
    return this.assets.findForDelivery(id);
  }

  async assetIdAt(tenant: TenantId, path: string): Promise<string | undefined> {
    return (await this.paths.holderOf(tenant, path))?.id;
  }

  tenant(id: string): Promise<Tenant | undefined> {
    return this.tenants.find(id);
  }

  transformation(tenant: TenantId, alias: string): Promise<Transformation | undefined> {
    return this.transformations.byAlias(tenant, alias);
  }
}
