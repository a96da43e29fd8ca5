import { Injectable } from '@nestjs/common';
import { AssetRecords, Assets, PathInUse } from '#assets';
import { Database, Forbidden, type Transaction } from '#platform';
import { assertScopes, type Caller } from '#tenants';
import { expiryOf, type IncomingFile, type UploadResult } from '../asset-creator.js';
import { IdempotentAnswers, type KeyedRequest } from '../idempotency.js';
import { checks } from '../inheritance.js';
import type { Submission } from '../schemas.js';
import { unappliedWarnings } from '../unapplied.js';
import { Replacements } from './replacements.js';

interface Upload {
  caller: Caller;
  submission: Submission;
  incoming: IncomingFile;
  idempotency?: KeyedRequest;
  /** Further writes, once the asset with this id has the file. */
  onReplaced?: (tx: Transaction, id: string) => Promise<void>;
}

/** `overwrite`: an upload whose path is in use gives its file to the asset that has the path. */
@Injectable()
export class Overwrites {
  constructor(
    private readonly database: Database,
    private readonly assets: Assets,
    private readonly records: AssetRecords,
    private readonly replacements: Replacements,
    private readonly answers: IdempotentAnswers,
  ) {}

  /** Makes the upload's asset, or else overwrites. Trying first leaves no gap in which another upload could take the path. */
  async createOrReplace(upload: Upload, create: (tx: Transaction) => Promise<UploadResult>): Promise<UploadResult> {
    const { caller, submission, idempotency } = upload;
    try {
      return await this.database.transaction((tx) => this.answers.once(tx, idempotency, () => create(tx)));
    } catch (error) {
      if (!(error instanceof PathInUse) || !submission.overwrite) throw error;
      const { id, userId } = error.holder;
      if (caller.confinedTo === undefined) assertScopes(caller, ['write']);
      else if (caller.confinedTo !== userId) throw new Forbidden("The asset at this path is another user's");
      return this.replace(upload, id);
    }
  }

  private async replace(
    { caller, submission, incoming, idempotency, onReplaced }: Upload,
    id: string,
  ): Promise<UploadResult> {
    const { tags, metadata, sidecar, config, requiresSignature } = submission;
    await this.replacements.put(caller, id, incoming, {
      changes: {
        originalName: submission.originalName ?? incoming.name,
        requiresSignature: requiresSignature || undefined,
      },
      config: Object.fromEntries(checks.flatMap(({ flag }) => (config[flag] ? [[flag, true]] : []))),
      terms: { upload: { tags, metadata, sidecar, expiresAt: expiryOf(submission)?.toISOString() } },
    });
    const asset = await this.assets.get(caller.tenant, id);
    const warnings = unappliedWarnings(submission, asset);
    const body = { id, url: this.records.deliveryUrl(id), message: 'Asset overwritten', version: asset.version };
    return this.database.transaction(async (tx) => {
      await onReplaced?.(tx, id);
      const answer: UploadResult = { status: 200, body: { ...body, ...(warnings.length > 0 && { warnings }) } };
      return this.answers.once(tx, idempotency, () => Promise.resolve(answer));
    });
  }
}
