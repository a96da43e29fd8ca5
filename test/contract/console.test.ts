import { seedAssets } from '../support/seed.js';
import { openBrowser } from '../support/browser.js';
import { request } from '../support/client.js';
import { openConsole } from '../support/console.js';
import { eventually, jobSeconds } from '../support/eventually.js';
import { localServer } from '../support/local-server.js';
import { makePdf } from '../support/media.js';
import { decode, jpeg, lighthouse } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const browser = await openBrowser();
const markup = '<img src=x onerror=alert(1)>';
let tenant, user, page;

beforeEach(async () => {
  tenant = await stack.tenant();
  user = await openConsole(browser, tenant);
  page = user.page;
});
afterEach(async () => {
  await page.context().close();
  expect(user.problems).toEqual([]);
});
afterAll(() => browser.close());

it('signs in by link, forgets the key at sign-out, and explains a wrong one', async () => {
  await user.shows('No files yet');
  expect(page.url()).not.toContain('sk_');
  const { headers } = await request(`${tenant.connection.baseUrl}/console/`);
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  await user.inspect('empty');

  await page.goto(`${tenant.connection.baseUrl}/console/#key=sk_wrong`);
  await user.shows('That sign-in link did not work');
  await user.shows('No files yet');
  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await otherTab.getByText('No files yet').waitFor();

  await user.press('Sign out');
  await otherTab.getByLabel('API key').waitFor();
  await otherTab.close();
  await page.getByLabel('API key').fill('sk_wrong');
  await page.keyboard.press('Enter');
  await page
    .getByRole('alert')
    .getByText(/key|credential/i)
    .waitFor();
  await user.inspect('sign-in');
  await page.getByLabel('API key').fill(tenant.connection.apiKey);
  await page.keyboard.press('Enter');
  await user.shows('No files yet');
});

it('takes dropped files, goes on after a broken connection, and shows them finish', async () => {
  await user.shows('Live');
  const methods = [];
  await page.route('**/tus-uploads/*', (route) =>
    methods.push(route.request().method()) === 1 ? route.abort() : route.continue(),
  );
  const files = [[`${markup}.png`, [...(await lighthouse())]]];
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new globalThis.DataTransfer();
    for (const [name, bytes] of dropped) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await user.shows('1 file uploaded');
  expect(methods).toEqual(['PATCH', 'HEAD', 'PATCH']);
  await page
    .getByLabel('Upload', { exact: true })
    .setInputFiles({ name: 'nothing.txt', mimeType: 'text/plain', buffer: Buffer.of() });
  await user.shows('The file is empty');

  await user.expectTiles(`${markup}.png`);
  await page.getByRole('link', { name: /^lighthouse/ }).waitFor({ timeout: 1000 * jobSeconds() });
  await user
    .tiles()
    .locator('.status')
    .waitFor({ state: 'detached', timeout: 1000 * jobSeconds() });
  await user.pictureShows();
  await user.inspect('upload');
});

it('searches, narrows, opens the page that matched, finds similar files, and uses the trash', async () => {
  await tenant.upload(await lighthouse(), { name: 'coast.png' });
  await tenant.upload(await jpeg(), { name: 'blue.jpg' });
  await tenant.store(makePdf(['First', 'The harbour was dredged']), { name: 'report.pdf' });
  await user.expectTiles('report.pdf', 'blue.jpg', 'coast.png');

  await page.keyboard.type('/a lighthouse\n');
  await user.expectTiles('coast.png');
  await page.getByLabel('Search', { exact: true }).fill('dredged');
  await page.getByLabel('Search by').selectOption('By words');
  await user.follow('report.pdf on page 2');
  await user.shows('Page 2');
  await user.pictureShows();
  await user.inspect('document');

  await user.follow('Library');
  await user.follow('image/png 1');
  await user.expectTiles('coast.png');
  await user.tiles().click();
  await page.getByLabel('New tag').fill(markup);
  await user.press('Add');
  await page.getByRole('button', { name: `Remove ${markup}` }).waitFor();
  await user.follow('Find similar');
  await user.expectTiles('blue.jpg');

  await user.follow('Library');
  await page.getByLabel('Select report.pdf').check();
  await page.getByLabel('Select coast.png').check();
  await user.press('Move to trash');
  await user.expectTiles('blue.jpg');
  await user.follow('Trash');
  await page.getByLabel('Select coast.png').check();
  await user.inspect('trash');
  await user.press('Restore');
  await user.expectTiles('report.pdf');
  await page.getByLabel('Select report.pdf').check();
  await user.press('Delete for good');
  await user.press('Delete');
  await user.shows('The trash is empty');
  expect((await tenant.get('/v1/assets')).body.data.map(({ originalName }) => originalName)).toEqual([
    'blue.jpg',
    'coast.png',
  ]);
});

it('keeps few of 3,000 files in the page, moves by arrow key, and comes back to where it was', async () => {
  await seedAssets(stack, tenant, 10_000, 13_000);
  // The rows have no files behind them.
  await page.route('**/render/**', () => undefined);
  await page.reload();
  await user.shows('3,000 files');
  await user.tiles().first().focus();
  await page.keyboard.press('ArrowRight');
  expect(await page.locator('li:focus-within').getAttribute('aria-posinset')).toBe('2');
  await page.keyboard.press('End');
  const last = page.locator('[aria-posinset="3000"] a');
  await last.waitFor();
  expect(await user.tiles().count()).toBeLessThan(80);
  await last.click();
  await user.shows('Stages');
  await page.goBack();
  await last.waitFor();
});

it('says why a page could not load, and tries again', async () => {
  await page.route('**/v1/account/stats', (route) => route.abort(), { times: 1 });
  await tenant.upload(await jpeg());
  await user.follow('Usage');
  await user.shows('Safelight cannot be reached');
  await user.inspect('failure');
  await user.press('Try again');
  await page.getByRole('rowheader', { name: 'storage_upload' }).waitFor();
  const days = await page.locator('.timeline li').allTextContents();
  expect([days.length, days.filter((day) => !day.endsWith('$0.0000'))]).toEqual([
    30,
    // The analysis, and the thumbnail if the library was quick enough to show it.
    [expect.stringMatching(/^[\d-]{10}: \$0\.00[56]0$/)],
  ]);
  await user.inspect('usage');
});

it('transforms a strict picture, names a mistake, signs the URL and saves it', async () => {
  const asset = await tenant.store(await lighthouse(), { name: 'coast.png' });
  await tenant.patch(`/v1/assets/${asset.id}`, { requiresSignature: true });
  await user.follow('Playground');
  await user.pictureShows();
  await user.follow('coast.png');
  await page.getByLabel('Height').fill('tall');
  await user.shows(/^h must be/);
  await page.getByLabel('Height').fill('300');
  await user.shows(/^800 × 300 · image\/webp · [\d.]+ kB/);
  await user.press('Sign for a day');
  const url = await eventually(async () => (await page.getByLabel('Signed URL').inputValue()).match(/.*sig=.*/)[0]);
  expect((await decode((await request(url)).bytes)).size).toBe('800x300');
  await page.getByLabel('Name', { exact: true }).fill('banner');
  await user.press('Save');
  expect(await page.getByLabel('Named URL').inputValue()).toBe(`${asset.url}?t=banner`);
  expect((await tenant.get('/v1/transformations')).body).toMatchObject([
    { alias: 'banner', commands: { w: '800', h: '300' } },
  ]);
  await user.inspect('playground');

  await user.visit(`playground/${asset.id}?mimi=snow`);
  await user.shows('Generate (charged)');
  expect(await stack.charges(tenant)).not.toHaveProperty('mimi_job');
});

it('applies a decision to the held picture that was shown, and lets it be undone', async () => {
  await user.follow('Moderation');
  await user.shows('Nothing to review');
  const hold = async (name) => tenant.store(await lighthouse(), { name, config: { content_moderation: true } });
  const statusOf = async ({ id }) => (await tenant.get(`/v1/assets/${id}`)).body.status;
  const first = await hold('first.png');
  await user.press('Show');
  const second = await hold('second.png');
  await user.shows('Show 1 more file');
  await user.inspect('moderation');
  await user.press('Reject');
  await user.press('Undo');
  await page.getByRole('button', { name: 'Approve' }).dblclick();
  await page.getByRole('article', { name: 'second.png' }).waitFor();
  expect([await statusOf(first), await statusOf(second)]).toEqual(['completed', 'pending_moderation']);

  await user.visit('moderation?page=2');
  await page.waitForURL(/page=1$/);
  await user.press('Reject');
  await user.follow('Library');
  await eventually(async () => expect(await statusOf(second)).toBe('rejected'));
});

it('adds a webhook, shows its deliveries and sends one again', async () => {
  let received = 0;
  const receiver = await localServer((_, response) => response.end(`thanks ${++received}`));
  await user.follow('Webhooks');
  await page.getByLabel('URL', { exact: true }).fill(receiver.url);
  await user.press('Add webhook');
  expect(await page.getByLabel('Signing secret').inputValue()).toMatch(/^wh_sec_/);
  await tenant.store(await jpeg());
  await user.follow(receiver.url);
  await page.reload();
  await page.getByText('delivered').click();
  await user.shows('answered 200');
  await user.shows('thanks 1');
  await user.shows('"event": "asset.processed"');
  await user.inspect('webhooks');
  await user.press('Send again');
  await eventually(() => expect(received).toBe(2)).finally(receiver.close);
  await page.getByLabel('asset.deleted').check();
  await user.press('Save');
  await user.shows('Saved');
  expect((await tenant.get('/v1/webhooks')).body).toMatchObject([{ events: ['asset.deleted'] }]);
});
