import type { VectorIndex } from '#platform';
import type { Stores } from '../backup/back-up.js';

export type AuditedStores = Stores & { index: VectorIndex };

/** One disagreement between the stores. Each has been looked at twice, so work under way is not taken for one. */
export interface Fault {
  kind:
    'lost original' | 'lost copy' | 'orphaned object' | 'unused file' | 'stuck asset' | 'lost vector' | 'stale vector';
  subject: string;
  /** Absent where only a backup or a person can mend it. */
  repair?: () => Promise<unknown>;
}
