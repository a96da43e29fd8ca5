import { Injectable } from '@nestjs/common';
import { CachedAccessLookup } from '#delivery';
import type { TenantId } from '#platform';
import type { Source } from '../source.js';
import { SourceRepository } from '../source.repository.js';

/** A tenant's sources, in the edge's memory of access. A change of any of them is announced as one of the tenant. */
@Injectable()
export class ServedSources {
  constructor(
    private readonly lookup: CachedAccessLookup,
    private readonly repository: SourceRepository,
  ) {}

  of(tenant: TenantId): Promise<Source[]> {
    return this.lookup.remember(`sources/${tenant}`, tenant, () => this.repository.list(tenant), Boolean);
  }
}
