import { setFlagsFromString } from 'node:v8';
import { decorateWithCost } from '#billing';
import { LinkGate } from '#delivery';
import { createHttpApp, PlatformModule, runProgram, serveHttp, serveObjectLinks, settingsSchema } from '#platform';
import { StagedUploads } from '#upload';
import { Api } from './api.module.js';
import { serveConsole } from './console.js';
import { serveReference } from './reference.js';

// V8 would let the heap grow to four times what is in use, which a few long answers bring about.
setFlagsFromString('--heap-growing-percent=30');

await runProgram(settingsSchema, async (settings) => {
  const app = await createHttpApp({ module: Api, imports: [PlatformModule.with(settings)] }, settings);
  decorateWithCost(app.getHttpAdapter().getInstance(), settings);
  await serveObjectLinks(app, app.get(LinkGate), app.get(StagedUploads));
  await serveReference(app, settings);
  await serveConsole(app, settings);
  return serveHttp(app);
});
