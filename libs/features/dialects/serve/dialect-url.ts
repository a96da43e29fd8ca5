import type { ServedAsset } from '#assets';
import type { Verdict } from '#delivery';
import type { FileFacts, Wishes } from '../urls/wishes.js';

/** How a URL names a file by its path. */
export interface Naming {
  /** Gives the asset, among those that there are. */
  known?: (at: (path: string) => Promise<ServedAsset | undefined>) => Promise<ServedAsset | undefined>;
  /** The paths that are tried in turn, in the tenant's sources too. */
  paths: string[];
  accepts?: (asset: ServedAsset) => boolean;
}

/** A URL of any dialect, once its signature has been checked. */
export interface DialectUrl {
  verdict: Verdict;
  file: Naming | { fetched: string };
  translate(facts?: FileFacts): Wishes;
  /** How the dialect names the picture of a layer. */
  overlayNamed?: (name: string) => Naming;
  isVerbatim?: (asset: ServedAsset) => Promise<boolean>;
  /** For a CDN's purge. */
  tags: string[];
}

export function verdictOn(signature: unknown, isValid: boolean): Verdict {
  if (!signature) return 'missing';
  return isValid ? 'valid' : 'invalid';
}
