import { Injectable } from '@nestjs/common';
import { ConfigChecks, type IngestConfig } from '#assets';
import { Forbidden } from '#platform';
import { Tenants, type Caller } from '#tenants';
import { parsePrewarmList } from '../parameters/request.js';
import { DeliveryAuthorizer } from './delivery-authorizer.js';

/** A worker makes the renders of `render_on_upload` as if they were signed, so an upload may list only what its sender could ask for. */
@Injectable()
export class PrewarmCheck {
  constructor(
    private readonly tenants: Tenants,
    private readonly authorizer: DeliveryAuthorizer,
    checks: ConfigChecks,
  ) {
    checks.add((config, uploader) => this.check(config, uploader));
  }

  private async check({ render_on_upload: list = '' }: IngestConfig, caller?: Caller): Promise<void> {
    const sets = parsePrewarmList(list);
    const presetConfig: Partial<IngestConfig> = caller?.preset?.config ?? {};
    // A preset's list is the organization's own.
    if (!caller || sets.length === 0 || list === presetConfig.render_on_upload) return;
    const canSign = caller.scopes.includes('read');
    const tenant = await this.tenants.find(caller.tenant);
    if (!tenant || (canSign && caller.confinedTo === undefined)) return;
    for (const pairs of sets) {
      const { request } = await this.authorizer.admit(tenant, { pairs, caller }, canSign ? 'valid' : 'missing');
      if (!canSign && (request.needsAuthorization || request.cutout))
        throw new Forbidden(
          'config.render_on_upload: generative edits, cutouts and remote pictures need the scope "read", which this credential lacks',
        );
    }
  }
}
