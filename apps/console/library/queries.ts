import { api, asForm, byId, call, type Hit } from '../api/client.js';
import { shownFields, type Shown } from '../api/delivery.js';
import type { Parameters } from '../state/route.js';
import { nameOf } from '../ui/format.js';

export const pageSize = 100;

export const sorts = {
  'added-desc': 'Newest upload',
  'added-asc': 'Oldest upload',
  'created-desc': 'Newest taken',
  'created-asc': 'Oldest taken',
  'title-asc': 'Name, A to Z',
  'title-desc': 'Name, Z to A',
};

/** Each facet, with the filter that narrows to one of its values. */
export const facets = [
  { field: 'faces', filter: 'face', title: 'People' },
  { field: 'labels', filter: 'object', title: 'Things' },
  { field: 'places', filter: 'place', title: 'Places' },
  { field: 'mimeType', filter: 'type', title: 'Types' },
] as const;

export type Item = Shown & Pick<Hit, 'moments'>;
export type Counts = Partial<Record<string, { value: string; count: number }[]>>;

export interface Page {
  items: Item[];
  total: number;
  isCapped?: boolean;
  counts?: Counts;
  nextCursor?: string | null;
}

/** The other filters that a view may name, each in words. */
export const narrowings = {
  personId: 'One person',
  groupId: 'One album',
  within: 'Part of the map',
  color: 'One colour',
};

const filterNames = [...facets.map(({ filter }) => filter), ...Object.keys(narrowings)];

/** The picture that a view names by its `picture`. No URL can hold it. */
export const searchPictures = new Map<string, File>();

export const isNarrowed = (view: Parameters): boolean =>
  [...filterNames, 'q', 'similar', 'picture'].some((name) => view[name]);

/** Such a search is charged, so others' changes do not repeat it. */
export const isByMeaning = (view: Parameters): boolean =>
  Boolean(view.picture) || (Boolean(view.q) && view.mode !== 'words');

function sortOf({ sort = '', timeline }: Parameters): keyof typeof sorts | undefined {
  const name = timeline ? 'created-desc' : sort.replace('name', 'title');
  return Object.hasOwn(sorts, name) ? (name as keyof typeof sorts) : undefined;
}

function filtersOf(view: Parameters): object {
  const [north, south, east, west] = view.within?.split(',').map(Number) ?? [];
  return {
    ...Object.fromEntries(filterNames.map((name) => [name, view[name]])),
    within: view.within && { north, south, east, west },
  };
}

async function search(view: Parameters, page: number, limit: number): Promise<Page> {
  const wanted = view.timeline
    ? [{ field: 'months', size: 1000 } as const]
    : facets.map(({ field }) => ({ field, size: 8 }));
  const body = {
    query: view.q,
    mode: isByMeaning(view) ? ('ai' as const) : ('standard' as const),
    sort: sortOf(view),
    // In UTC the months of a whole library come from running totals. Nearly every photo is filed by its own clock anyway.
    timezone: view.timeline && !isNarrowed(view) ? undefined : Intl.DateTimeFormat().resolvedOptions().timeZone,
    filters: filtersOf(view),
    facets: page === 1 ? wanted : undefined,
    fields: [...shownFields, 'moments' as const],
  };
  const found = await call(api.POST('/v1/search', { params: { query: { page, limit } }, body }));
  const { total, totalIsCapped } = found.pagination;
  return { items: found.results, total, isCapped: totalIsCapped, counts: found.facets };
}

/** The service gives these by likeness alone, and few enough to sort here. */
async function similarTo(view: Parameters): Promise<Page> {
  const body = { limit: 50, filters: filtersOf(view) };
  const picture = searchPictures.get(view.picture ?? '');
  if (view.picture && !picture) throw new Error('The picture is not kept. Choose it again to repeat this search.');
  const { results } = await (picture
    ? call(api.POST('/v1/search/image', asForm(picture, { body: JSON.stringify(body) })))
    : call(api.POST('/v1/assets/{id}/similar', { ...byId(view.similar ?? ''), body })));
  const [by, direction] = sortOf(view)?.split('-') ?? [];
  const keyOf = (item: Item): string =>
    by === 'title' ? nameOf(item) : ((by === 'created' ? item.captureDate : null) ?? item.createdAt);
  if (by) results.sort((a, b) => keyOf(a).localeCompare(keyOf(b)) * (direction === 'asc' ? 1 : -1));
  return { items: results, total: results.length };
}

/** Unlike a search, this shows what is still queued, and what has failed. */
async function list(view: Parameters, page: number, cursor?: string): Promise<Page> {
  const status = view.trash ? ('trashed' as const) : undefined;
  const place = view.folders && { folder: view.folder, recursive: 'false', sort: 'name-asc' as const };
  const query = { page, cursor, limit: pageSize, sort: sortOf(view), status, ...place, fields: shownFields.join() };
  const [{ data, pagination }, counted] = await Promise.all([
    call(api.GET('/v1/assets', { params: { query } })),
    page === 1 && !view.trash && !view.folders ? search({}, 1, 0) : undefined,
  ]);
  return { items: data, total: pagination.total, counts: counted?.counts, nextCursor: pagination.nextCursor };
}

/** `cursor` is that of the page before, where it is known. */
export function fetchPage(view: Parameters, page: number, cursor?: string): Promise<Page> {
  if (view.similar ?? view.picture) return similarTo(view);
  return isNarrowed(view) || view.timeline ? search(view, page, pageSize) : list(view, page, cursor);
}
