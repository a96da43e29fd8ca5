import { Store } from '../state/store.js';

/** The files that are ticked in a view. A range may reach over pages that are not loaded. */
export class Selection {
  readonly ids = new Store<ReadonlySet<string>>(new Set());
  private lastIndex?: number;

  constructor(private readonly idsBetween: (first: number, last: number) => Promise<string[]>) {}

  /** With `extend`, as by the shift key, everything from the file that was ticked last is ticked. */
  async toggle(id: string, index: number, extend: boolean): Promise<void> {
    const from = extend ? this.lastIndex : undefined;
    this.lastIndex = index;
    const ids = new Set(this.ids.value);
    if (from !== undefined || !ids.delete(id)) ids.add(id);
    this.ids.set(ids);
    if (from !== undefined) await this.addBetween(Math.min(from, index), Math.max(from, index));
  }

  async addBetween(first: number, last: number): Promise<void> {
    const more = await this.idsBetween(first, last);
    this.ids.set(new Set([...this.ids.value, ...more]));
  }

  drop(ids: string[]): void {
    this.ids.set(this.ids.value.difference(new Set(ids)));
  }

  readonly clear = (): void => {
    this.lastIndex = undefined;
    this.ids.set(new Set());
  };
}
