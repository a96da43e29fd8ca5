import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { assertReleased, Assets, fileKeys } from '#assets';
import { BandwidthMeter } from '#billing';
import { NotFound } from '#platform';
import { Tenants } from '#tenants';

/** Checks each use of a link to a stored file against its asset as it is now, so that a takedown ends the link. */
@Injectable()
export class LinkGate {
  constructor(
    private readonly assets: Assets,
    private readonly tenants: Tenants,
    private readonly bandwidth: BandwidthMeter,
  ) {}

  async admit(assetId: string, key: string, response: ServerResponse): Promise<void> {
    const asset = await this.assets.findForDelivery(assetId);
    if (!asset || asset.trashedAt || !(await this.tenants.find(asset.tenantId))) throw gone();
    const { original, review } = fileKeys(asset);
    if (key === original) assertReleased(asset);
    else if (key !== review || asset.status !== 'pending_moderation') throw gone();
    this.bandwidth.watch(response, { tenant: asset.tenantId, userId: 'system' });
  }
}

const gone = (): NotFound => new NotFound('The file behind this link is gone');
