import { LRUCache } from 'lru-cache';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Assets, type ServedAsset } from '#assets';
import { Notifications, requester, Settings, type TenantId } from '#platform';
import { Tenants, type Tenant } from '#tenants';
import { AssetAccessLookup } from '../access/asset-access-lookup.js';
import { Backgrounds } from '../backgrounds/backgrounds.js';
import { Transformations, type Transformation } from '../transformations/transformations.js';
import { AccessChanges } from './access-changes.js';

/** The longest that a change can go unseen, where a pooler swallows notifications. The fast path adds as much again. */
export const accessTtlMs = 450;

/** The edge's memory of access. PostgreSQL announces each change at its commit, which ends what was known of its subject. */
@Injectable()
export class CachedAccessLookup extends AssetAccessLookup implements OnApplicationShutdown {
  readonly changes = new AccessChanges();
  private readonly recent = new LRUCache<string, { reading: Promise<unknown>; epoch: number }>({
    max: 5000,
    ttl: accessTtlMs,
  });
  private readonly notifications: Notifications;

  constructor(
    settings: Settings,
    assets: Assets,
    tenants: Tenants,
    transformations: Transformations,
    backgrounds: Backgrounds,
  ) {
    super(assets, tenants, transformations, backgrounds);
    this.notifications = new Notifications(settings, 'access_changed', (id) => this.changes.record(id));
  }

  /** Ends once the memory holds nothing that was changed before the call. */
  async catchUp(): Promise<void> {
    if (!(await this.notifications.catchUp())) this.changes.recordUnknown();
  }

  override asset(id: string): Promise<ServedAsset | undefined> {
    const read = (): Promise<ServedAsset | undefined> => super.asset(id);
    return this.remember(`asset/${id}`, id, read, (asset) => asset?.deliverable);
  }

  override tenant(id: string): Promise<Tenant | undefined> {
    return this.remember(`tenant/${id}`, id, () => super.tenant(id), Boolean);
  }

  override transformation(tenant: TenantId, alias: string): Promise<Transformation | undefined> {
    return this.remember(`${tenant}/${alias}`, tenant, () => super.transformation(tenant, alias), Boolean);
  }

  onApplicationShutdown(): Promise<void> {
    return this.notifications.close();
  }

  /** What is missing or not ready is not kept, since nothing announces its arrival. */
  private remember<Value>(
    key: string,
    subject: string,
    read: () => Promise<Value>,
    keep: (value: Value) => unknown,
  ): Promise<Value> {
    const known = this.recent.get(key);
    if (known && !this.changes.affect([subject], known.epoch)) return known.reading as Promise<Value>;
    const reading = requester.regardless(read);
    this.recent.set(key, { reading, epoch: this.changes.epoch });
    const forget = (): boolean => this.recent.delete(key);
    reading.then((value) => keep(value) || forget(), forget);
    return reading;
  }
}
