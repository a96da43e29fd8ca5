import { Injectable } from '@nestjs/common';
import { ConfigChecks, Erasure, ingestConfigSchema, prefixOf } from '#assets';
import { JobDispatcher, Outbox, type JobPayloads } from '#jobs';
import {
  BadInput,
  Database,
  NotFound,
  Outbound,
  SecretBox,
  type Acknowledgement,
  type TenantId,
  type Transaction,
} from '#platform';
import { SourceFileRepository } from './files/source-file.repository.js';
import { locate } from './location.js';
import { Propagation } from './propagation.js';
import type { SourceInput, SourcePatch, SourceRecord } from './schemas.js';
import { SourceRecords } from './source-records.js';
import type { Location, Source } from './source.js';
import { SourceRepository, type NewSource } from './source.repository.js';
import { firstId, SyncRepository } from './sync/sync.repository.js';

export const sourceNotFound = (): NotFound => new NotFound('Source not found');

export const defaultSettings = {
  credentials: null,
  mode: 'link',
  config: {},
  revalidateSeconds: 3600,
  syncEverySeconds: null,
} as const;

function assertListable({ type }: Location): void {
  if (type === 'web')
    throw new BadInput('A web server cannot be listed. Each of its files becomes an asset at its first request');
}

/** The routes of `/v1/sources`. */
@Injectable()
export class Sources {
  constructor(
    private readonly database: Database,
    private readonly outbound: Outbound,
    private readonly secrets: SecretBox,
    private readonly checks: ConfigChecks,
    private readonly erasure: Erasure,
    private readonly repository: SourceRepository,
    private readonly records: SourceRecords,
    private readonly syncs: SyncRepository,
    private readonly sourceFiles: SourceFileRepository,
    private readonly propagation: Propagation,
    private readonly outbox: Outbox,
    private readonly dispatcher: JobDispatcher,
  ) {}

  async create(tenant: TenantId, { folder, ...input }: SourceInput): Promise<SourceRecord> {
    const { location, ...given } = await this.columnsOf(input);
    if (!location) throw new BadInput('Give the url of a web server, or s3');
    const source = { ...defaultSettings, isPublic: location.type === 'web', ...given, folder, location };
    return this.get(tenant, await this.database.transaction((tx) => this.repository.insert(tx, tenant, source)));
  }

  async list(tenant: TenantId): Promise<SourceRecord[]> {
    return Array.fromAsync(await this.repository.list(tenant), (source) => this.records.of(source));
  }

  async get(tenant: TenantId, id: string): Promise<SourceRecord> {
    return this.records.of(await this.find(tenant, id));
  }

  async edit(tenant: TenantId, id: string, patch: SourcePatch): Promise<SourceRecord> {
    const changes = await this.columnsOf(patch, (await this.find(tenant, id)).location);
    await this.database.transaction(async (tx) => {
      const before = await this.lock(tx, tenant, id);
      const { isPublic = before.isPublic, mode, location } = changes;
      await this.repository.update(tx, id, changes, location !== undefined);
      if (isPublic !== before.isPublic) await this.propagate(tx, before, 'access');
      if (mode === 'copy') await this.propagate(tx, before, 'mode');
    });
    return this.get(tenant, id);
  }

  async remove(tenant: TenantId, id: string): Promise<Acknowledgement> {
    await this.database.transaction(async (tx) => {
      const source = await this.lock(tx, tenant, id);
      await this.repository.update(tx, id, { isDeleted: true, credentials: null });
      await this.propagate(tx, source, 'deletion');
    });
    return { id, message: 'Source deleted. Its linked assets go to the trash, and its copies stay' };
  }

  async sync(tenant: TenantId, id: string): Promise<SourceRecord> {
    const source = await this.find(tenant, id);
    assertListable(source.location);
    await this.database.transaction((tx) => this.syncs.start(tx, source));
    this.dispatcher.wake();
    return this.records.of(source);
  }

  async purge(tenant: TenantId, id: string, paths?: string[]): Promise<Acknowledgement> {
    await this.database.transaction(async (tx) => {
      const prefix = prefixOf((await this.lock(tx, tenant, id)).folder);
      await this.repository.update(tx, id, {}, !paths);
      if (!paths) return this.outbox.add(tx, tenant, { name: 'cdn.purge', payload: { tags: [`source-${id}`] } });
      const names = paths.map((path) => path.normalize().replace(/^\//, ''));
      const keys = names.flatMap((name) => (name.startsWith(prefix) ? [name, name.slice(prefix.length)] : name));
      await this.erasure.purgeCopies(tx, tenant, await this.sourceFiles.markStale(tx, id, keys));
    });
    return { id, message: 'Each file is checked again at its next request' };
  }

  /** Only those that the request sets. */
  private async columnsOf(patch: SourcePatch, before?: Location): Promise<Partial<NewSource>> {
    const { url, s3, public: isPublic, ...settings } = patch;
    const { location, credentials } = locate({ url, s3 }, before) ?? {};
    const listed = location ?? before;
    if (listed && settings.syncEverySeconds) assertListable(listed);
    if (location) await this.outbound.assertAllowed(new URL(location.url));
    if (settings.config) await this.checks.run(ingestConfigSchema.parse(settings.config));
    const columns = {
      ...settings,
      isPublic,
      location,
      credentials: credentials && (await this.secrets.seal(credentials)),
    };
    return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined));
  }

  private propagate(
    tx: Transaction,
    { id, tenantId }: Source,
    change: JobPayloads['source.propagate']['change'],
  ): Promise<void> {
    return this.propagation.run(tx, tenantId, { sourceId: id, change, afterId: firstId });
  }

  private async find(tenant: TenantId, id: string): Promise<Source> {
    const source = await this.repository.find(tenant, id);
    if (!source) throw sourceNotFound();
    return source;
  }

  private async lock(tx: Transaction, tenant: TenantId, id: string): Promise<Source> {
    const source = await this.repository.lock(tx, tenant, id, 'change');
    if (!source || source.isDeleted) throw sourceNotFound();
    return source;
  }
}
