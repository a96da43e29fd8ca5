import { LRUCache } from 'lru-cache';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Assets, Paths, type ServedAsset } from '#assets';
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
    paths: Paths,
    tenants: Tenants,
    transformations: Transformations,
    backgrounds: Backgrounds,
  ) {
    super(assets, paths, tenants, transformations, backgrounds);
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

  /** A change of path is announced as one of the asset, so the asset is asked whether it still has the path. */
  override async assetIdAt(tenant: TenantId, path: string): Promise<string | undefined> {
    const key = `path/${tenant}/${path}`;
    const wasKnown = this.recent.has(key);
    const id = await this.remember(key, tenant, () => super.assetIdAt(tenant, path), Boolean);
    if (!id || !wasKnown) return id;
    const asset = await this.asset(id);
    if (asset?.path === path && !asset.trashedAt) return id;
    this.recent.delete(key);
    return super.assetIdAt(tenant, path);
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

  /** Keeps a value until its subject changes. What is missing or not ready should not be kept, unless its arrival is announced. */
  remember<Value>(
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
