import { blockedStatuses, type HashMatch } from '#assets';

export interface DuplicateUpload {
  owner: string;
  /** It was given a path, or its asset's id was given out before its bytes were known. */
  hasId: boolean;
  /** False if its sender wants a new asset whatever there is. */
  deduplicate: boolean;
  /** It is matched only with its owner's assets. */
  byUser: boolean;
  /** What it is said to be, where its bytes have no signature and so that claim decides how it is read. */
  typeByClaim?: string;
}

export type DuplicateDecision =
  | { action: 'new' }
  | { action: 'answer'; originalId: string }
  /** `findings` are what models found in the file. `everything` adds what the owner wrote. */
  | { action: 'share'; originalId: string; inherits: 'everything' | 'findings' };

/** A verdict that is final outranks one that a reviewer may still lift. */
const verdicts = ['infected', 'rejected', 'pending_moderation'];

/** What an upload becomes, given the assets that have its bytes, the oldest first. An asset has one owner. */
export function decideDuplicate(upload: DuplicateUpload, known: HashMatch[]): DuplicateDecision {
  const present = known.filter(({ isExpired }) => !isExpired);
  const usable = present.filter((asset) => isUsable(asset, upload));
  const own = usable.filter(({ userId }) => userId === upload.owner);

  const answer = worstBlocked(own) ?? own[0];
  if (answer && upload.deduplicate && !upload.hasId) return { action: 'answer', originalId: answer.id };

  const original =
    blockingAsset([...own, ...present], upload.owner) ?? own[0] ?? (upload.byUser ? undefined : usable[0]);
  if (!original) return { action: 'new' };
  const inherits = upload.deduplicate && own.includes(original) ? 'everything' : 'findings';
  return { action: 'share', originalId: original.id, inherits };
}

/**
 * Bytes that were taken down stay down, whoever sends them, and even after their asset has gone to the trash. No reviewer
 * sees a held asset in the trash, so that one holds back only its owner.
 */
export function blockingAsset(known: HashMatch[], owner: string): HashMatch | undefined {
  const isAbandoned = ({ status, isTrashed, userId }: HashMatch): boolean =>
    status === 'pending_moderation' && isTrashed && userId !== owner;
  return worstBlocked(known.filter((asset) => !asset.isExpired && !isAbandoned(asset)));
}

function isUsable(asset: HashMatch, { typeByClaim }: DuplicateUpload): boolean {
  const { status, isTrashed, isFromSource, deliverable, mimeType } = asset;
  // A source may lose or change its file at any time.
  if (isTrashed || isFromSource || status === 'failed') return false;
  // Text that was sent as a JPEG is about to fail, and the same text under its right name must not fail with it.
  const isUnchecked = !deliverable && !blockedStatuses.includes(status);
  return !isUnchecked || (typeByClaim ?? mimeType) === mimeType;
}

function worstBlocked(assets: HashMatch[]): HashMatch | undefined {
  return verdicts.map((verdict) => assets.find(({ status }) => status === verdict)).find(Boolean);
}
