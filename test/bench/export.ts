import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { residentMegabytes, seconds, withStack } from './measure.js';

const fileBytes = 256 * 1024 ** 2;

/** The API's memory while it exports an end user with 5 GB, beside one with 512 MB. */
export function run() {
  return withStack(async (stack) => {
    const tenant = await stack.tenant();
    const bytes = randomBytes(fileBytes).fill(0, 0, 64);
    const figures: Record<string, number> = {};
    const users = { small: 2, large: 20 };
    for (const [userId, count] of Object.entries(users)) {
      const user = await tenant.user(userId);
      for (let index = 0; index < count; index++) await user.store(bytes.fill(randomBytes(16), 64, 80));
    }

    // A fresh process, whose memory the uploads have not raised.
    const api = await stack.replica('api');
    try {
      figures.idleMegabytes = residentMegabytes(api.pid);
      for (const [userId, count] of Object.entries(users)) {
        let [size, peak] = [0, 0];
        const watch = setInterval(() => (peak = Math.max(peak, residentMegabytes(api.pid))), 50);
        const time = await seconds(async () => {
          const headers = { authorization: `Bearer ${tenant.connection.apiKey}` };
          for await (const chunk of (await fetch(`${api.url}/v1/users/${userId}/export`, { headers })).body)
            size += chunk.length;
        });
        clearInterval(watch);
        assert.ok(size > count * fileBytes);
        Object.assign(figures, {
          [`${userId}.peakMegabytes`]: peak,
          [`${userId}.megabytesPerSecond`]: size / 1024 ** 2 / time,
        });
      }
    } finally {
      await api.stop();
    }
    return { figures, ratios: { memory: figures['large.peakMegabytes'] / figures['small.peakMegabytes'] } };
  });
}
