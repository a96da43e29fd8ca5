import { scanWithClamd } from '#ingest/worker';
import { Unavailable } from '#platform';
import { startClamd } from '../support/clamd.js';

describe('malware', () => {
  it('is waited for while clamd is down, and a stream past its limit is never clean', async () => {
    const clamd = await startClamd();
    const megabytes = async function* (count) {
      while (count-- > 0) yield Buffer.alloc(1024 ** 2);
    };
    expect(await scanWithClamd(clamd.url, megabytes(200)).finally(clamd.stop)).toEqual({
      limit: 'INSTREAM size limit exceeded',
    });
    await expect(scanWithClamd(clamd.url, megabytes(1))).rejects.toThrow(Unavailable);
  });

  it('is not ruled out when clamd hangs up at its limit while this process is busy', async () => {
    const clamd = await startClamd();
    // The pauses block the event loop, so a write meets the closed connection before the reply has been read.
    const busy = async function* () {
      for (let sent = 0; sent < 200 * 1024 ** 2; sent += 2 ** 15) {
        if (Math.abs(sent - 42 * 1024 ** 2) < 2 ** 18) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
        yield Buffer.alloc(2 ** 15);
      }
    };
    expect(await scanWithClamd(clamd.url, busy()).finally(clamd.stop)).toEqual({
      limit: 'INSTREAM size limit exceeded',
    });
  });

  it('is not ruled out when clamd dies in the middle of a file', async () => {
    const clamd = await startClamd();
    const interrupted = async function* () {
      for (let count = 0; count < 20; count++) {
        if (count === 5) await clamd.stop();
        yield Buffer.alloc(1024 ** 2);
      }
    };
    await expect(scanWithClamd(clamd.url, interrupted())).rejects.toThrow('clamd gave no verdict');
  });
});
