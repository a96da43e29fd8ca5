import { Injectable } from '@nestjs/common';
import { Events, type AssetChange } from '#events';
import type { Transaction } from '#platform';
import { AuditLog, type Actor } from '#tenants';
import type { Asset } from '../asset.js';

/** For each action, the event that tells of it. Ingest tells of a new asset when it ends. */
const eventOf = {
  created: undefined,
  analyzed: undefined,
  replaced: 'updated',
  updated: 'updated',
  merged: 'updated',
  trashed: 'trashed',
  restored: 'restored',
  deleted: 'deleted',
  approved: 'approved',
  rejected: 'rejected',
} satisfies Record<string, AssetChange | undefined>;

/** Writes the audit entries and the events of a change to assets, in its transaction. */
@Injectable()
export class AssetHistory {
  constructor(
    private readonly audit: AuditLog,
    private readonly events: Events,
  ) {}

  async record(
    tx: Transaction,
    actor: Actor,
    action: keyof typeof eventOf,
    assets: Pick<Asset, 'id' | 'userId'>[],
  ): Promise<void> {
    if (assets.length === 0) return;
    await this.audit.recordAssets(tx, actor, `asset.${action}`, assets);
    const event = eventOf[action];
    if (event) await this.events.emitChanges(tx, actor.tenant, event, assets);
  }
}
