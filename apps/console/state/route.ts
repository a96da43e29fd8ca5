import { Store } from './store.js';

export type Parameters = Partial<Record<string, string>>;

/** `#/page/id?parameters`. All that a page shows is named here, so that any view can be linked to. */
export interface Route {
  page: string;
  id?: string;
  parameters: Parameters;
}

export const route = new Store<Route>({ page: 'library', parameters: {} });

function read(): void {
  const [, path = '', query] = /^#\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [page = '', id] = path.split('/');
  route.set({ page: page || 'library', id, parameters: Object.fromEntries(new URLSearchParams(query)) });
}

export function followLocation(): void {
  read();
  addEventListener('hashchange', read);
}

/** Without the parameters that are empty. */
export const filled = (parameters: Parameters): Record<string, string> =>
  Object.fromEntries(Object.entries(parameters).filter((pair): pair is [string, string] => Boolean(pair[1])));

export function withQuery(address: string, parameters: Parameters): string {
  const query = new URLSearchParams(filled(parameters)).toString();
  return query ? `${address}?${query}` : address;
}

export const href = (path: string, parameters: Parameters = {}): string => withQuery(`#/${path}`, parameters);

export const pageIn = ({ page }: Parameters): number => Math.max(1, Math.floor(Number(page)) || 1);

export function go(path: string, parameters?: Parameters): void {
  location.hash = href(path, parameters);
}

/** Like `go`, but Back does not return to the view before. */
export function replace(path: string, parameters?: Parameters): void {
  history.replaceState(null, '', href(path, parameters));
  read();
}
