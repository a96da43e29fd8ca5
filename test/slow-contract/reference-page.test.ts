import { openBrowser } from '../support/browser.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const { baseUrl, apiKey } = (await sharedStack().tenant()).connection;

it('sends its prefilled search and upload from a browser', async () => {
  const browser = await openBrowser();
  try {
    for (const [anchor, path, expected] of [
      ['search/POST/v1/search', '/v1/search', 200],
      ['upload/POST/v1/assets', '/v1/assets', 201],
    ] as const) {
      const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
      page.setDefaultTimeout(60_000);
      await page.goto(`${baseUrl}/docs/#tag/${anchor}`);
      await page.getByRole('button', { name: new RegExp(`^Test Request \\(post ${path}\\)`) }).click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel('Bearer Token').fill(apiKey);
      if (path === '/v1/assets') {
        const chooser = page.waitForEvent('filechooser');
        await dialog.getByRole('button', { name: 'Select File' }).first().click();
        await (await chooser).setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer: await jpeg() });
        await dialog.getByTitle('photo.jpg').waitFor();
      }
      const [answer] = await Promise.all([
        page.waitForResponse((response) => response.request().method() === 'POST'),
        dialog.getByRole('button', { name: /^Send post/ }).click(),
      ]);
      expect({ status: answer.status(), body: await answer.json() }).toMatchObject({
        status: expected,
        body: { cost: expect.any(String), ...(expected === 201 && { id: expect.any(String) }) },
      });
    }
  } finally {
    await browser.close();
  }
});
