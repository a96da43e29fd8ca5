import { Injectable } from '@nestjs/common';
import { Assets, blockedStatuses, Erasure, isInIngest, StoredFiles, type Asset, type AssetChanges } from '#assets';
import { Ledger, storageOf, type Payer } from '#billing';
import { AssetEventPublisher, PipelineService, type Requester } from '#ingest';
import { Unprocessable, type TenantId, type Transaction } from '#platform';
import { blockingAsset, decideDuplicate } from './decide-duplicate.js';
import type { ReceivedFile } from './file-receiver.js';
import { checks, Inheritance, type Inherited } from './inheritance.js';
import type { Submission } from './schemas.js';

/** An asset as it is about to be, with the file that has come for it. */
export type Candidate = Pick<Asset, 'tenantId' | 'userId' | 'mimeType' | 'config'>;

/** The locked asset that has an upload's bytes, and what the upload is to do with it. */
export type Match = { original: Asset } & (
  { action: 'answer' } | { action: 'share'; inherits: 'everything' | 'findings' }
);

const blocked = ({ status }: Pick<Asset, 'status'>): Unprocessable =>
  new Unprocessable(`These bytes are blocked: their status is ${status}`);

/** Carries out `decideDuplicate`: received bytes are kept, or the tenant has them already. */
@Injectable()
export class Deduplication {
  constructor(
    private readonly assets: Assets,
    private readonly files: StoredFiles,
    private readonly inheritance: Inheritance,
    private readonly pipeline: PipelineService,
    private readonly publisher: AssetEventPublisher,
    private readonly erasure: Erasure,
    private readonly ledger: Ledger,
  ) {}

  /** Undefined if the file is to be kept. Other uploads of the same bytes wait until the transaction ends. */
  async match(tx: Transaction, candidate: Candidate, file: ReceivedFile, hasId: boolean): Promise<Match | undefined> {
    const { tenantId: tenant, userId: owner, mimeType, config } = candidate;
    const upload = {
      owner,
      hasId,
      deduplicate: config.deduplicate !== false,
      byUser: config.byUser === true,
      typeByClaim: file.hasSignature ? undefined : mimeType,
    };
    const decision = decideDuplicate(upload, await this.assets.lockByHash(tx, tenant, file.fileHash, owner));
    if (decision.action === 'new') return undefined;
    const original = await this.assets.lock(tx, tenant, decision.originalId);
    // Its file cannot be shared, as it may not be in our store.
    if (original?.sourceId) throw blocked(original);
    return original && { ...decision, original };
  }

  /** For a file that is to replace another, which must not bring back bytes that were taken down. */
  async assertNotBlocked(tx: Transaction, tenant: TenantId, fileHash: string, owner: string): Promise<void> {
    const blocking = blockingAsset(await this.assets.lockByHash(tx, tenant, fileHash, owner), owner);
    if (blocking) throw blocked(blocking);
  }

  /** Keeps a file that the tenant does not have yet, and charges for it. */
  async keep(tx: Transaction, { fileId, size }: Pick<ReceivedFile, 'fileId' | 'size'>, payer: Payer): Promise<string> {
    await this.files.keep(tx, payer.tenant, fileId);
    await this.ledger.charge(tx, payer, { ...storageOf(size), once: fileId });
    return fileId;
  }

  /**
   * For an upload that is answered with its owner's locked asset. That asset keeps the later expiry, and gets each
   * check that this upload asks for and it has not had. Gives the asset as it then is.
   */
  async answerWith(
    tx: Transaction,
    original: Asset,
    by: Requester,
    { config, expiresAt, requiresSignature }: Submission & { expiresAt: Date | null },
  ): Promise<Asset> {
    const isBlocked = blockedStatuses.includes(original.status);
    const missed = checks.filter(({ flag }) => config[flag] && !original.config[flag] && !isBlocked);
    const changes: AssetChanges = {};
    if (original.expiresAt && !(expiresAt && expiresAt <= original.expiresAt)) changes.expiresAt = expiresAt;
    if (requiresSignature && !original.requiresSignature) {
      changes.requiresSignature = true;
      await this.erasure.purgeCopies(tx, original.tenantId, [original.id]);
    }

    // The event says that ingest has ended, so it waits until that is true.
    const isUnderWay = missed.length > 0 || isInIngest(original);
    if (isUnderWay)
      changes.config = {
        ...original.config,
        ...Object.fromEntries(missed.map(({ flag }) => [flag, true])),
        repeatedBy: [...new Set([...(original.config.repeatedBy ?? []), by.userId])],
      };
    const saved = await (missed.length > 0
      ? this.pipeline.request(tx, original, { stages: missed.map(({ stage }) => stage), by, changes })
      : this.assets.save(tx, original, changes, original.stages));
    if (!isUnderWay) await this.publisher.repeated(tx, saved, by.userId);
    return saved;
  }

  /** Gives its file to an asset that has only a placeholder: the received one, or else that of its match, for free. */
  async attach(tx: Transaction, asset: Asset, file: ReceivedFile, payer: Payer, match?: Match): Promise<Inherited> {
    const { fileId, fileHash, size } = file;
    await this.erasure.releaseFiles(tx, asset.tenantId, match ? [asset.fileId, fileId] : [asset.fileId]);
    const stored = { fileHash, size, source: null };
    if (match?.action !== 'share') return { ...stored, fileId: await this.keep(tx, file, payer) };
    return { ...stored, ...(await this.inheritance.pass(tx, match.original, asset, match.inherits)) };
  }
}
