import { setFlagsFromString } from 'node:v8';
import { fileOfKey } from '#assets';
import { BandwidthMeter, decorateWithCost } from '#billing';
import { serveObjectLinks } from '#object-links';
import { createHttpApp, PlatformModule, runProgram, serveHttp, settingsSchema, type TenantId } from '#platform';
import { Api } from './api.module.js';
import { serveConsole } from './console.js';
import { serveReference } from './reference.js';

// V8 would let the heap grow to four times what is in use, which a few long answers bring about.
setFlagsFromString('--heap-growing-percent=30');

await runProgram(settingsSchema, async (settings) => {
  const app = await createHttpApp({ module: Api, imports: [PlatformModule.with(settings)] }, settings);
  decorateWithCost(app.getHttpAdapter().getInstance(), settings);
  const bandwidth = app.get(BandwidthMeter);
  await serveObjectLinks(app, (key, response) => {
    const file = fileOfKey(key);
    if (file) bandwidth.watch(response, { tenant: file.tenantId as TenantId, userId: 'system' });
  });
  await serveReference(app, settings);
  await serveConsole(app, settings);
  return serveHttp(app);
});
