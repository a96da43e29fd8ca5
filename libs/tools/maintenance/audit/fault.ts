import type { Database, ObjectStore, Settings, VectorIndex } from '#platform';

export interface Stores {
  settings: Settings;
  database: Database;
  objects: ObjectStore;
  index: VectorIndex;
}

/** One disagreement between the stores. Each has been looked at twice, so work under way is not taken for one. */
export interface Fault {
  kind:
    'lost original' | 'lost copy' | 'orphaned object' | 'unused file' | 'stuck asset' | 'lost vector' | 'stale vector';
  subject: string;
  /** Absent where only a backup or a person can mend it. */
  repair?: () => Promise<unknown>;
}
