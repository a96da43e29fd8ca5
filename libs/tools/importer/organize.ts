import { messageOf } from '#platform';
import type { ApiClient } from './api-client.js';
import type { Failure } from './find-files.js';
import type { Item } from './item.js';

const maxNameLength = 500;
const idsPerRequest = 1000;

/** Makes a group of each album and relates the companions, among the items that have become assets. It is safe to repeat. */
export async function organize(api: ApiClient, assetIds: Map<Item, string>): Promise<Failure[]> {
  const failures: Failure[] = [];
  const attempt = (path: string, step: string, call: Promise<unknown>): Promise<unknown> =>
    call.catch((error: unknown) => failures.push({ path, reason: `${step}: ${messageOf(error)}` }));

  const members = [...assetIds].flatMap(([item, id]) => item.albums.map((album) => ({ album, id })));
  let groups: Promise<{ id: string; name: string }[]> | undefined;
  async function fill(name: string, ids: string[]): Promise<void> {
    groups ??= api.groups();
    const group = (await groups).find((one) => one.name === name) ?? (await api.createGroup(name));
    for (let at = 0; at < ids.length; at += idsPerRequest)
      await api.addToGroup(group.id, ids.slice(at, at + idsPerRequest));
  }
  for (const [name, own] of Map.groupBy(members, ({ album }) => album.slice(0, maxNameLength).toWellFormed()))
    await attempt(name, 'the album could not be made', fill(name, [...new Set(own.map(({ id }) => id))]));

  for (const [{ path, original }, id] of assetIds) {
    const originalId = original && assetIds.get(original.item);
    // An edit that changed nothing has the same bytes, and so is the same asset.
    if (original && originalId && originalId !== id)
      await attempt(path, 'it could not be related to its original', api.relate(id, originalId, original.relationship));
  }
  return failures;
}
