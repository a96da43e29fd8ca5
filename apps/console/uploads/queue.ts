import pLimit from 'p-limit';
import { Upload, type DetailedError } from 'tus-js-client';
import { api, apiUrl, authorization, call } from '../api/client.js';
import { announceChange } from '../api/events.js';
import { Store } from '../state/store.js';

export interface Transfer {
  file: File;
  sent: number;
  state: 'waiting' | 'sending' | 'uploaded' | 'duplicate' | 'failed';
  error?: string;
  endedAt?: number;
}

export const transfers = new Store<Transfer[]>([]);
export const isOpen = ({ state }: Transfer): boolean => state === 'waiting' || state === 'sending';

const limit = pLimit(3);

function update(transfer: Transfer, change: Partial<Transfer>): void {
  Object.assign(transfer, change);
  transfers.set(transfers.value);
}

function reasonOf({ originalResponse }: Partial<DetailedError>): string {
  const body = originalResponse?.getBody() ?? '';
  if (body.startsWith('{')) return (JSON.parse(body) as { message: string }).message;
  return body || 'The connection was lost';
}

/** Gives the upload's id. The browser remembers it, so that the same file goes on from where it stopped. */
async function sendBytes(transfer: Transfer): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const upload: Upload = new Upload(transfer.file, {
    endpoint: `${apiUrl}/v1/upload/resumable`,
    headers: { authorization: authorization() },
    metadata: { name: transfer.file.name, filetype: transfer.file.type },
    chunkSize: 32 * 1024 ** 2,
    retryDelays: [0, 1000, 3000, 5000, 10_000, 30_000],
    removeFingerprintOnSuccess: true,
    onProgress: (sent) => update(transfer, { sent }),
    onSuccess: () => resolve(upload.url?.split('/').pop() ?? ''),
    onError: (error) => reject(new Error(reasonOf(error))),
  });
  const [earlier] = await upload.findPreviousUploads();
  if (earlier) upload.resumeFromPreviousUpload(earlier);
  upload.start();
  return promise;
}

export function send(transfer: Transfer): void {
  update(transfer, { state: 'waiting', error: undefined });
  void limit(async () => {
    try {
      update(transfer, { state: 'sending' });
      const body = { s3Key: `tus-uploads/${await sendBytes(transfer)}`, originalName: transfer.file.name };
      const request = api.POST('/v1/assets', { body });
      await call(request);
      update(transfer, {
        state: (await request).response.status === 200 ? 'duplicate' : 'uploaded',
        endedAt: Date.now(),
      });
      announceChange(300);
    } catch (error) {
      update(transfer, { state: 'failed', error: (error as Error).message });
    }
  });
}

export function upload(files: File[]): void {
  const added = files.map((file): Transfer => ({ file, sent: 0, state: 'waiting' }));
  transfers.set([...transfers.value, ...added]);
  added.forEach(send);
}

addEventListener('beforeunload', (event) => {
  if (transfers.value.some(isOpen)) event.preventDefault();
});
