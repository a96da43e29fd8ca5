import type { Item } from '../item.js';

/** What one kind of export has made of the files that were found. It writes sidecars and albums into the items themselves. */
export interface Reading {
  /** The export's own files, which become no assets. */
  spent: Item[];
  /** How many descriptions belong to no file. */
  orphans?: number;
}
