import { ApiError, type ApiClient, type Uploaded } from './api-client.js';
import type { Item } from './item.js';
import type { Journal } from './journal.js';

/** Larger files go by TUS. */
const maxSingleBytes = 32 * 1024 ** 2;

/** What an earlier run left on the server may be gone by now. */
function unlessGone<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error: unknown) => {
    if (error instanceof ApiError && [400, 404, 410].includes(error.status)) return undefined;
    throw error;
  });
}

/** Gets a file to the server, from where the journal says that it stopped. */
export async function sendFile(api: ApiClient, journal: Journal, file: Item): Promise<Uploaded> {
  const { assetId, uploadId } = journal.of(file);
  const known = assetId && (await unlessGone(api.asset(assetId)));
  if (known && known.status !== 'trashed') return { id: known.id, duplicate: true };

  const afresh = async (): Promise<Uploaded> => {
    if (file.size <= maxSingleBytes) return api.upload(file);
    const id = await api.beginResumable(file);
    journal.note(file, 'uploadId', id);
    return api.finishResumable(file, id);
  };
  const uploaded = (uploadId ? await unlessGone(api.finishResumable(file, uploadId)) : undefined) ?? (await afresh());
  journal.note(file, 'assetId', uploaded.id);
  return uploaded;
}
