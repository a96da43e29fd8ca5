import type { Item } from '../item.js';

/** What one kind of export has made of the files that were found. It writes sidecars and albums into the items themselves. */
export interface Reading {
  /** The export's own files, which become no assets. */
  spent: Item[];
  /** What the user should know, such as what could not be matched. */
  notes?: string[];
}

/** A note on some files, unless there are none. */
export const noteOn = (count: number, what: string): string[] => (count > 0 ? [`${what}: ${count}`] : []);
