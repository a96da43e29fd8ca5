import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '#local-stack';
import { openBrowser } from '../support/browser.js';
import { quick, request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { lighthouse, solid } from '../support/pictures.js';
import { cleanEnv, sharedStack } from '../support/stack.js';

const tenant = await sharedStack().tenant();

it('runs the example app in Chromium, from another origin, for two users who see only their own', async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  await tenant.patch('/v1/account/settings', { allowedOrigins: [origin] });
  await tenant.post('/v1/upload/presets', {
    name: 'photo-app',
    types: ['image/'],
    requiresSignature: true,
    config: quick,
  });
  const env = {
    ...cleanEnv,
    PORT: String(port),
    SAFELIGHT_URL: tenant.connection.baseUrl,
    SAFELIGHT_KEY: tenant.connection.apiKey,
  };
  const server = spawn(process.execPath, ['examples/photo-app/server.js'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const browser = await openBrowser();
  try {
    await once(server.stdout, 'data');
    const visit = async (user, files) => {
      const page = await (await browser.newContext()).newPage();
      page.setDefaultTimeout(240_000);
      await page.goto(origin);
      await page.getByLabel('User').fill(user);
      await page.getByLabel('Password').fill(`${user}-password`);
      await page.getByRole('button', { name: 'Sign in' }).click();
      await page.getByText('You have no photos yet.').waitFor();
      const chosen = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: 'image/png', buffer: bytes }));
      await page.locator('input[type=file]').first().setInputFiles(chosen);
      return page;
    };
    const shows = (page, names) =>
      eventually(async () => expect((await page.locator('figcaption span').allTextContents()).sort()).toEqual(names));
    const coast = await lighthouse();
    const ann = await visit('ann', {
      'coast.png': coast,
      'green.png': await solid(900, 600, 'green').png().toBuffer(),
    });
    await shows(ann, ['coast.png', 'green.png']);
    expect(await ann.getByText('You have no photos yet.').count()).toBe(0);
    const ben = await visit('ben', { 'bens.png': coast });
    await shows(ben, ['bens.png']);

    await ann.getByLabel('Search').fill('a lighthouse');
    await ann.getByRole('button', { name: 'Search' }).click();
    await shows(ann, ['coast.png']);
    const shown = await ann.locator('figure img').evaluate((image) => image.decode().then(() => image.currentSrc));
    expect(shown).toMatch(/w=320.*sig=/);
    expect([(await request(shown)).status, (await request(shown.replace(/&sig=\w+/, ''))).status]).toEqual([200, 403]);

    await ben.getByRole('button', { name: 'Delete' }).click();
    await shows(ben, []);
    expect((await request(shown)).status).toBe(200);
    await ann.reload();
    await ann
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'script.png', mimeType: 'image/png', buffer: Buffer.from('echo') });
    await ann.getByText('allows only image/').waitFor();
  } finally {
    server.kill();
    await browser.close();
  }
});
