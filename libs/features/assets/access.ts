import { Forbidden, NotFound, pollUntil, Refusal, Unavailable } from '#platform';
import { assetNotFound } from './asset-id.js';
import type { AssetStatus, ServedAsset } from './asset.js';

export const blockedStatuses: AssetStatus[] = ['infected', 'pending_moderation', 'rejected'];

/** Some of its stages are still to end. */
export const isInIngest = ({ status }: Pick<ServedAsset, 'status'>): boolean =>
  status === 'queued' || status === 'active';

/** Fetching its file has failed. */
export const isUnfetched = ({ status, fileHash }: Pick<ServedAsset, 'status' | 'fileHash'>): boolean =>
  status === 'failed' && !fileHash;

/** A linked original is no longer in its source as we knew it. Its asset is being brought in line. */
export class OriginalChanged extends Refusal {
  constructor(
    message: string,
    readonly status: 404 | 502,
  ) {
    super(message);
  }
}

const gateWaitSeconds = 10;

/** Refuses an asset none of whose bytes may be given out. */
export function assertReleased<Found extends ServedAsset>(asset: Found | undefined): Found {
  if (!asset || asset.trashedAt || (asset.expiresAt && asset.expiresAt <= new Date())) throw assetNotFound();
  if (asset.status === 'pending_upload') throw new NotFound('The file of this asset has not been registered yet');
  if (blockedStatuses.includes(asset.status))
    throw new Forbidden(`This asset is blocked: its status is ${asset.status}`);
  return asset;
}

/** Gives the asset once its gates have passed or failed. A client may ask for its bytes right after the upload. */
export async function awaitGates<Found extends ServedAsset>(
  read: () => Promise<Found | undefined>,
  needsNoWait: (asset: Found) => boolean = () => false,
): Promise<Found> {
  const checked = await pollUntil(gateWaitSeconds, async () => {
    const asset = assertReleased(await read());
    if (isUnfetched(asset)) throw new NotFound('This asset has no file, as fetching it failed');
    const isUnchecked = [asset.stages.scan, asset.stages.moderate].some((gate) => gate?.status === 'failed');
    if (asset.status === 'failed' && !asset.deliverable && isUnchecked)
      throw new Forbidden('This asset could not be checked, so its file is not given out. Analyze it again');
    return asset.deliverable || asset.status === 'failed' || needsNoWait(asset) ? asset : undefined;
  });
  if (!checked) throw new Unavailable('This asset is still being checked', { retryAfterSeconds: 2 });
  return checked;
}
