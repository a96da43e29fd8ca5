import { changes } from '../api/events.js';
import { moved } from '../api/trash.js';
import type { Parameters } from '../state/route.js';
import { Store } from '../state/store.js';
import { retryMs } from '../state/use-load.js';
import { transfers } from '../uploads/queue.js';
import { fetchPage, isByMeaning, pageSize, type Item, type Page } from './queries.js';
import { Selection } from './selection.js';

const maxKeptPages = 30;
/** Further down than this, the user is looking at files that new ones would push away. */
const topPixels = 100;
/** How long after an upload its analysis may change what a search finds. */
const analysisMs = 20_000;
let latest: ResultPages | undefined;
moved.subscribe(() => latest?.selection.drop(moved.value));

type Summary = Partial<Omit<Page, 'items'>> & { error?: Error; isBehind?: boolean };

const pageOf = (index: number): number => Math.floor(index / pageSize) + 1;

/** What a view of the library matches. Only the pages near the screen are loaded. */
export class ResultPages {
  readonly summary = new Store<Summary>({});
  readonly selection = new Selection((first, last) => this.idsBetween(first, last));
  scrolledTo = 0;
  private readonly pages = new Map<number, Item[]>();
  /** By the page that each leads to. */
  private cursors = new Map<number, string | undefined>();
  private asked = new Set<number>();
  private wanted = [1];
  private seen = changes.value;
  private retry?: ReturnType<typeof setTimeout>;

  private constructor(readonly view: Parameters) {}

  /** The latest view is kept, with its selection, so that coming back from a file is instant. */
  static of(view: Parameters): ResultPages {
    if (JSON.stringify(latest?.view) === JSON.stringify(view)) latest?.follow();
    else latest = undefined;
    latest ??= new ResultPages(view).load();
    return latest;
  }

  at(index: number): Item | undefined {
    return this.pages.get(pageOf(index))?.[index % pageSize];
  }

  /** Both are indexes, and included. */
  want(first: number, last: number): void {
    this.wanted = Array.from({ length: pageOf(last) - pageOf(first) + 1 }, (_, offset) => pageOf(first) + offset);
    if (this.pages.size > maxKeptPages) this.forgetUnseen();
    this.load();
  }

  async idsBetween(first: number, last: number): Promise<string[]> {
    const ids: string[] = [];
    for (let page = pageOf(first); page <= pageOf(last); page++) {
      const items = this.pages.get(page) ?? (await this.fetch(page)).items;
      const start = (page - 1) * pageSize;
      ids.push(...items.slice(Math.max(0, first - start), last + 1 - start).map(({ id }) => id));
    }
    return [...new Set(ids)];
  }

  readonly refresh = (): void => {
    this.asked = new Set();
    this.cursors = new Map<number, string>();
    this.seen = changes.value;
    this.forgetUnseen();
    this.show({ isBehind: false, ...(this.summary.value.total === undefined && { error: undefined }) });
    this.load();
  };

  /** Takes in the user's own changes at once, and others' where that moves nothing under the pointer and costs nothing. */
  readonly follow = (): void => {
    const { all, own } = changes.value;
    const isInUse = this.scrolledTo > topPixels || this.selection.ids.value.size > 0;
    const isFree =
      !isByMeaning(this.view) || transfers.value.some(({ endedAt = 0 }) => endedAt > Date.now() - analysisMs);
    if (own > this.seen.own || (isFree && !isInUse)) this.refresh();
    else if (all > this.seen.all) this.show({ isBehind: true });
  };

  private show(change: Summary): void {
    this.summary.set({ ...this.summary.value, ...change });
  }

  private forgetUnseen(): void {
    for (const page of this.pages.keys()) {
      if (this.wanted.includes(page)) continue;
      this.pages.delete(page);
      this.asked.delete(page);
    }
  }

  private async fetch(page: number): Promise<Page> {
    const { cursors } = this;
    const answer = await fetchPage(this.view, page, cursors.get(page));
    cursors.set(page + 1, answer.nextCursor ?? undefined);
    return answer;
  }

  private load(): this {
    const { asked } = this;
    for (const page of this.wanted.filter((number) => !asked.has(number))) {
      asked.add(page);
      this.fetch(page).then(
        ({ items, counts = this.summary.value.counts, ...totals }) => {
          // An answer from before a refresh is better than none.
          if (asked !== this.asked && this.pages.has(page)) return;
          this.pages.set(page, items);
          this.show({ ...totals, counts, error: undefined });
        },
        (error: unknown) => {
          asked.delete(page);
          this.show({ error: error as Error });
          clearTimeout(this.retry);
          if (this.summary.value.total !== undefined)
            this.retry = setTimeout(() => latest === this && this.load(), retryMs);
        },
      );
    }
    return this;
  }
}
