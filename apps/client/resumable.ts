import { SafelightError } from './error.js';

export interface Transfer {
  name: string;
  onProgress?: (sentBytes: number, totalBytes: number) => void;
  signal?: AbortSignal;
}

const chunkSize = 8 * 1024 ** 2;

/** Sends a file by TUS, going on after a dropped connection, and gives the key to register. The library is loaded only now. */
export async function sendResumably(
  file: Blob,
  endpoint: string,
  headers: () => Promise<Record<string, string>>,
  { name, onProgress, signal }: Transfer,
): Promise<string> {
  const { Upload } = await import('tus-js-client');
  signal?.throwIfAborted();
  // The library's own reader takes a Blob only in a browser.
  const slice = async (
    start: number,
    end: number,
  ): Promise<{ value: Uint8Array & { size: number }; done: boolean }> => {
    const bytes = new Uint8Array(await file.slice(start, end).arrayBuffer());
    return { value: Object.assign(bytes, { size: bytes.length }), done: end >= file.size };
  };
  return new Promise((resolve, reject) => {
    const upload = new Upload(file, {
      endpoint,
      chunkSize,
      metadata: { filename: name, filetype: file.type },
      fileReader: { openFile: () => Promise.resolve({ size: file.size, slice, close: () => undefined }) },
      storeFingerprintForResuming: false,
      retryDelays: [0, 1000, 3000, 10_000, 30_000],
      onBeforeRequest: async (request) => {
        for (const [header, value] of Object.entries(await headers())) request.setHeader(header, value);
      },
      onProgress,
      onSuccess: () => resolve(upload.url?.split('/').slice(-2).join('/') ?? ''),
      onError: (error) => {
        const response = 'originalResponse' in error ? error.originalResponse : null;
        reject(response ? SafelightError.from(response.getStatus(), response.getBody()) : error);
      },
    });
    signal?.addEventListener('abort', () => {
      upload.abort(true).catch(() => undefined);
      reject(signal.reason as Error);
    });
    upload.start();
  });
}
