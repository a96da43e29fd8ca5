import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import type { Client } from './client.js';
import { eventually, waitSeconds } from './eventually.js';

/** The console in a browser of its own. `problems` gathers script errors, policy violations and requests to other hosts. */
export async function openConsole(browser: Browser, { connection }: Client, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({
    viewport: { width: 1360, height: 860 },
    reducedMotion: 'reduce',
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(1000 * waitSeconds());
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (line) => /Content Security|Trusted/i.test(line.text()) && problems.push(line.text()));
  page.on('request', (sent) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(sent.url()) && problems.push(sent.url()));
  await page.goto(`${connection.baseUrl}/console/#key=${connection.apiKey}`);
  // The link's key is kept only once the API has accepted it, so a reload before that would lose it.
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
  const tiles = () => page.getByRole('list', { name: 'Files' }).getByRole('link');

  return {
    page,
    problems,
    tiles,
    expectTiles: (...names: string[]) =>
      eventually(async () => assert.deepEqual(await tiles().locator('.caption').allTextContents(), names)),
    pictureShows: () => page.locator('main img.loaded').first().waitFor(),
    visit: (path: string) => page.goto(`${connection.baseUrl}/console/#/${path}`),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    follow: (name: string | RegExp) => page.getByRole('link', { name, exact: true }).click(),
    /** Playwright would match a string in any case, and so find "Saved" in the buttons "Save" and "Delete". */
    shows: (text: string | RegExp) =>
      page
        .getByText(typeof text === 'string' ? new RegExp(RegExp.escape(text)) : text)
        .first()
        .waitFor(),
    /** Checks accessibility and overflow, wide and light, then as a dark phone. SCREENSHOTS names a folder for pictures. */
    async inspect(name: string) {
      // A field's name becomes a property of its form. One such as `remove` hides a method that Preact needs.
      const shadowing = `[...document.querySelectorAll('form [name]')].map(({ name }) => name).filter((name) => name in HTMLFormElement.prototype)`;
      assert.deepEqual(
        (await page.evaluate<string[]>(shadowing)).filter((field) => !/^(name|title|action)$/.test(field)),
        [],
      );
      await page.evaluate(axe.source);
      for (const [colorScheme, width] of [
        ['dark', 375],
        ['light', 1360],
      ] as const) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 860 });
        const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
        if (process.env.SCREENSHOTS) {
          mkdirSync(process.env.SCREENSHOTS, { recursive: true });
          await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
        }
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${name} ${colorScheme} ${id}: ${nodes.map(({ html }) => html)}`),
          [],
        );
        assert.ok(
          (await page.evaluate<number>('document.documentElement.scrollWidth')) <= width,
          `${name} overflows ${width}`,
        );
      }
    },
  };
}
