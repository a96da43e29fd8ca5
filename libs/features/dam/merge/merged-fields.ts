import { correctedFields, type Asset, type AssetChanges } from '#assets';
import { formatCapture, type Capture } from '#exif/types';

export type Mergeable = Pick<
  Asset,
  | 'title'
  | 'path'
  | 'focalPoint'
  | 'tags'
  | 'metadata'
  | keyof Capture
  | 'location'
  | 'locationString'
  | 'corrections'
  | 'requiresSignature'
  | 'expiresAt'
>;

/** These tell how one file came in or was processed, and would be untrue of another. */
const ownKeys = ['uploadSource', 'apiKeyName', 'hls_status'];

/** What the kept asset becomes: it gets what it lacks from the first of the others that has it, and keeps all that it has. */
export function mergedFields(kept: Mergeable, others: Mergeable[]): AssetChanges {
  const all = [kept, ...others];
  const given = others.flatMap(({ metadata }) => Object.entries(metadata)).filter(([key]) => !ownKeys.includes(key));

  // A date or a place that someone has removed from the kept asset is not lacking.
  const lacks = (field: 'captureDate' | 'location'): boolean => !kept[field] && kept.corrections?.[field] === undefined;
  const dated = lacks('captureDate') ? others.find(({ captureDate }) => captureDate) : undefined;
  const placed = lacks('location') ? others.find(({ location }) => location) : undefined;
  // As corrections, since the kept file does not hold them and a later analysis would take them away.
  const corrections = {
    ...(dated && { captureDate: formatCapture(dated) }),
    ...(placed && { location: placed.location }),
  };

  const expiries = all.map(({ expiresAt }) => expiresAt?.getTime() ?? Infinity);
  const lastExpiry = Math.max(...expiries);
  return {
    title: all.find(({ title }) => title?.trim())?.title ?? kept.title,
    path: all.find(({ path }) => path)?.path,
    focalPoint: all.find(({ focalPoint }) => focalPoint)?.focalPoint,
    tags: [...new Set(all.flatMap(({ tags }) => tags))],
    metadata: { ...Object.fromEntries(given.toReversed()), ...kept.metadata },
    ...correctedFields({ corrections }),
    ...((dated ?? placed) && { corrections: { ...kept.corrections, ...corrections } }),
    ...(placed && { locationString: placed.locationString }),
    requiresSignature: all.some(({ requiresSignature }) => requiresSignature),
    // Or a copy that was to stay would be gone with the one that expires.
    expiresAt: lastExpiry === Infinity ? null : new Date(lastExpiry),
  };
}
