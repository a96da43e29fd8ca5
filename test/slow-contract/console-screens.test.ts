import sharp from 'sharp';
import { sql } from '#platform';
import { seedAssets } from '../support/seed.js';
import { openBrowser } from '../support/browser.js';
import { request } from '../support/client.js';
import { openConsole } from '../support/console.js';
import { eventually } from '../support/eventually.js';
import { makePdf } from '../support/media.js';
import { decode, jpeg, lighthouse, solid } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const browser = await openBrowser();
let tenant, user, page;

beforeEach(async () => {
  tenant = await stack.tenant();
  user = await openConsole(browser, tenant);
  page = user.page;
  await user.shows('Live');
});
afterEach(async () => {
  await page.context().close();
  expect(user.problems).toEqual([]);
});
afterAll(() => browser.close());

const tile = (place) => page.locator(`[aria-posinset="${place}"]`);
const file = (name, buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });
const recordOf = async ({ id }) => (await tenant.get(`/v1/assets/${id}`)).body;
/** The rows have no files behind them. */
async function seed(count) {
  await seedAssets(stack, tenant, 10_000, 10_000 + count);
  await page.route('**/render/**', () => undefined);
  await page.reload();
  await user.shows(`${count.toLocaleString()} files`);
}

it("renames, downloads and replaces a file, and keeps a search's results up to date", async () => {
  const asset = await tenant.upload(await lighthouse(), { name: 'coast.png', tags: ['draft'] });
  await stack.query(sql`UPDATE asset SET camera_make = 'Canon', camera_model = 'Canon EOS R5' WHERE id = ${asset.id}`);
  await user.visit('library?q=a+lighthouse');
  await user.follow('coast.png');
  await page.getByText('Canon EOS R5', { exact: true }).waitFor();
  await page.getByLabel('New tag').fill('-draft');
  await user.press('Add');
  await user.shows('cannot begin with a minus');
  await page.getByLabel('Title').fill('The cape');
  await user.press('Rename');
  await page.getByRole('heading', { name: 'The cape' }).waitFor();
  expect([await page.getByRole('alert').count(), (await recordOf(asset)).tags]).toEqual([0, ['draft']]);
  const [download] = await Promise.all([page.waitForEvent('download'), user.press('Original')]);
  expect(download.suggestedFilename()).toBe('coast.png');
  await page.goBack();
  await user.follow('The cape');

  await page.getByLabel('Replace file').setInputFiles(file('blue.jpg', await jpeg()));
  await user.press('Replace');
  await user.shows('image/jpeg');
  await tenant.settled(asset.id);
  await page.goBack();
  await page.getByLabel('Search', { exact: true }).press('Enter');
  await user.follow('Search by words');
  expect(page.url()).toMatch(/mode=words/);
});

it('selects a range and everything, keeps the selection, edits it, makes an album of it, and empties the trash', async () => {
  await seed(300);
  const { y } = await tile(1).boundingBox();
  await tile(2).getByRole('checkbox').check();
  expect((await tile(1).boundingBox()).y).toBe(y);
  await page.keyboard.press('End');
  await tile(299)
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await user.shows('298 selected');
  await tile(298).getByRole('link').click();
  await user.shows('Stages');
  await page.goBack();
  await user.press('Select all');
  await user.shows('300 selected');

  const before = await tile(300).textContent();
  await tenant.store(await jpeg());
  await user.shows('Show changes');
  expect(await tile(300).textContent()).toBe(before);
  await user.press('Edit');
  await page.getByLabel('Add tags').fill('sorted, 2030');
  await user.inspect('selection');
  await user.press('Apply');
  await user.shows('Changed 300 files');
  expect((await tenant.get('/v1/assets?tag=sorted')).body.pagination.total).toBe(300);

  await page.keyboard.press('Home');
  await user.shows('301 files');
  await tile(2).getByRole('checkbox').check();
  await tile(4)
    .getByRole('link')
    .click({ modifiers: ['Shift'] });
  await user.press('Add to album');
  await page.getByLabel('Name of the new album').fill('Best');
  await user.press('Add');
  await user.shows('Added 3 files');
  await user.follow('Albums');
  await user.inspect('albums');
  await user.follow('Best 3 files');
  await tile(1).getByRole('checkbox').check();
  await user.press('Remove from album');
  await page.getByText('2 files', { exact: true }).waitFor();

  await user.follow('Library');
  await user.shows('301 files');
  await tile(1).getByRole('checkbox').check();
  await user.press('Select all');
  await user.shows('301 selected');
  await user.press('Move to trash');
  await user.shows('No files yet');
  await user.follow('Trash');
  await user.press('Empty the trash');
  await user.press('Delete');
  await user.shows('The trash is empty');
});

it('keeps a page through an outage, and counts a duplicate as one', async () => {
  const bytes = await jpeg();
  await page.getByLabel('Upload', { exact: true }).setInputFiles(file('a.jpg', bytes));
  await user.shows('1 file uploaded');
  await page.getByLabel('Upload', { exact: true }).setInputFiles(file('b.jpg', bytes));
  await user.shows('1 file uploaded, 1 already there');
  const { id } = (await tenant.get('/v1/assets')).body.data[0];
  for (const [path, stays] of [
    ['library', tile(1)],
    [`assets/${id}`, page.getByText('Details')],
  ]) {
    await user.visit(path);
    await stays.waitFor();
    await page.route('**/v1/assets**', (route) => route.abort());
    await tenant.patch(`/v1/assets/${id}`, { title: `In ${path}` });
    await user.shows('This may be out of date');
    expect(await stays.count()).toBe(1);
    await page.unrouteAll();
    await page.getByText(`In ${path}`).first().waitFor({ state: 'attached' });
  }
});

it('searches by picture and by colour, sorts what is similar by title, and keeps one of some duplicates', async () => {
  const picture = await lighthouse();
  const large = await tenant.upload(picture, { name: 'a.png' });
  await tenant.upload(await sharp(picture).resize(300).jpeg().toBuffer(), { name: 'b.jpg' });
  await tenant.upload(await solid(64, 64, 'green').png().toBuffer(), { name: 'c.png' });
  await tenant.patch(`/v1/assets/${large.id}`, { title: 'z' });
  const expectTiles = (...names) =>
    eventually(async () => expect(await page.locator('.caption').allTextContents()).toEqual(names), 60);
  await page.getByLabel('Colour').selectOption('green');
  await expectTiles('c.png');
  await page.getByLabel('Colour').selectOption('');
  await page.getByLabel('Order').selectOption('Name, Z to A');
  await expectTiles('z', 'c.png', 'b.jpg');

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'query.png'));
      return transfer;
    },
    [...picture],
  );
  await page.getByText('By picture').dispatchEvent('drop', { dataTransfer });
  await user.shows('Similar files');
  await page.getByLabel('Order').selectOption('Best match');
  await expectTiles('z', 'b.jpg', 'c.png');
  await page.getByLabel('Order').selectOption('Name, A to Z');
  await expectTiles('b.jpg', 'c.png', 'z');
  expect([
    await page.getByRole('heading', { level: 1 }).textContent(),
    await page.getByLabel('Uploads').count(),
  ]).toEqual(['Similar files', 0]);

  await user.follow('Duplicates');
  await user.shows('Keep only this');
  await user.inspect('duplicates');
  await user.press('Keep only this: z');
  await user.shows('No duplicates');
  expect((await tenant.get('/v1/assets?status=trashed')).body.data).toMatchObject([{ originalName: 'b.jpg' }]);
});

it('trashes what is ticked now, after the form for editing has been opened and closed', async () => {
  for (const name of ['a', 'b']) await tenant.store(await jpeg(), { name });
  await page.getByLabel('Select a').check();
  await user.press('Edit');
  await user.inspect('bulk-edit');
  await user.press('Edit');
  await page.getByLabel('Select b').check();
  await page.getByLabel('Select a').uncheck();
  await user.press('Move to trash');
  await user.expectTiles('a');
});

it("keeps a copy with the others' words, and neither a second click nor a stale tab trashes more", async () => {
  const copies = {};
  for (const name of ['a1', 'a2', 'b1', 'b2']) copies[name] = await tenant.store(await jpeg(), { name, tags: name });
  for (const pair of [
    [copies.a1.id, copies.a2.id],
    [copies.b1.id, copies.b2.id],
  ])
    await stack.query(
      sql`INSERT INTO near_duplicate VALUES (${tenant.connection.orgId}, ${pair.sort()[0]}, ${pair[1]})`,
    );
  await user.follow('Duplicates');
  const button = page.getByRole('button', { name: 'Keep only this: a1' });
  const { x, y } = await button.boundingBox();
  await button.click();
  await user.shows('Moved 1 file to the trash');
  await user.inspect('duplicates-merged');
  await page.mouse.click(x + 9, y + 9);
  expect((await recordOf(copies.a1)).tags).toEqual(['a1', 'a2']);

  await tenant.post('/v1/assets/merge', { keepId: copies.b1.id, ids: [copies.b2.id] });
  await user.press('Keep only this: b2');
  await user.shows('The asset to keep is in the trash');
  expect((await tenant.get('/v1/assets?sort=name-asc')).body.data).toMatchObject([
    { originalName: 'a1' },
    { originalName: 'b1' },
  ]);
  await user.press('Show changes');
  await user.shows('No duplicates');
});

it('leads to a month in the timeline, and to a place on the map', async () => {
  await seed(3000);
  const { orgId } = tenant.connection;
  await stack.query(sql`
    UPDATE asset SET location = CASE WHEN title IS NULL THEN '{"lat":38.71,"lon":-9.14}' ELSE '{"lat":35.68,"lon":139.77}' END::jsonb
    WHERE tenant_id = ${orgId} AND tags && '{batch-200}'`);
  await user.follow('Timeline');
  const option = page.getByRole('option', { name: /^March 2019/ });
  const place = Number(await option.getAttribute('value'));
  await page.getByLabel('Month').selectOption(String(place));
  const id = (
    await tile(place + 1)
      .getByRole('link')
      .getAttribute('href')
  )
    .split('/')
    .pop();
  expect([(await recordOf({ id })).captureDate.slice(0, 7), await page.getByLabel('Month').inputValue()]).toEqual([
    '2019-03',
    String(place),
  ]);
  await user.inspect('timeline');

  await user.follow('Map');
  await user.shows('50 files in sight');
  await page.locator('.map path[d]').waitFor();
  await user.inspect('map');
  await user.visit('map?lat=38&lon=-9&zoom=6');
  await user.shows('43 files in sight');
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(500, 300);
  await page.mouse.up();
  await page.waitForURL(/lon=-11\.19/);
  await user.follow('43 files');
  await page.getByText('43 files', { exact: true }).waitFor();
});

it('shows every user and the cap in Usage, and adds up amounts before it rounds them', async () => {
  const { orgId } = tenant.connection;
  await stack.query(sql`
    WITH capped AS (UPDATE tenant SET cap = 7000000 WHERE id = ${orgId})
    INSERT INTO usage_entry (tenant_id, user_id, type, quantity, micro_dollars) SELECT ${orgId}, 'a user with quite a long name ' || n, 'render', 1, 40 FROM generate_series(1, 25) n`);
  await user.follow('Usage');
  await page.getByLabel('Period').selectOption('7');
  await page.reload();
  await user.shows('$7.0000');
  expect([
    await page.getByLabel('Period').inputValue(),
    await page.getByLabel('Cost by user').getByRole('row').count(),
    await page.getByLabel('Cost by operation').getByRole('row').textContent(),
  ]).toEqual(['7', 25, `render${(await tenant.get('/v1/usage')).body.usage[0].cost}`]);
});

it("gives a document's preview, layers and all, at the Playground's URL", async () => {
  const asset = await tenant.store(makePdf(['A page']));
  await tenant.post('/v1/transformations', {
    name: 'Stamp',
    alias: 'stamp',
    commands: { w: 200, o: [{ type: 'text', text: 'Café ✓' }] },
  });
  await user.visit(`playground/${asset.id}`);
  await user.press('stamp');
  await user.shows(/^200 × \d+ · image\/jpeg/);
  const { bytes } = await request(await page.getByLabel('Delivery URL').inputValue());
  expect([(await decode(bytes)).width, bytes.equals((await tenant.render(asset, 't=stamp&fmt=jpeg')).bytes)]).toEqual([
    200,
    true,
  ]);
});

it('manages keys and presets, and shows that in the audit log', async () => {
  await user.follow('Keys');
  await page.getByLabel('What it is for').fill('reader');
  for (const scope of ['read', 'upload', 'write']) await page.getByLabel(scope, { exact: true }).uncheck();
  await user.press('Create key');
  await user.shows('Tick at least one');
  await page.getByLabel('read', { exact: true }).check();
  await user.press('Create key');
  const reader = tenant.as(await page.getByLabel('The new key').inputValue());
  expect([(await reader.get('/v1/assets')).status, (await reader.send(await jpeg())).status]).toEqual([200, 403]);
  await user.inspect('keys');
  await user.press('Revoke reader');
  await user.press('Revoke');
  await eventually(async () => expect((await reader.get('/v1/assets')).status).toBe(401));

  await user.follow('Presets');
  await page.getByLabel('Name', { exact: true }).fill('photos');
  await page.getByLabel('Types').fill('image/');
  await user.press('Save preset');
  await user.follow('photos');
  await user.shows('Edit photos');
  await page.getByLabel('Largest file').fill('2.5');
  await user.press('Save preset');
  await user.shows('2.5 MB');
  expect((await tenant.get('/v1/upload/presets')).body.presets).toMatchObject([
    { types: ['image/'], maxBytes: 2_500_000 },
  ]);
  await user.inspect('presets');
  await user.follow('photos');
  await user.shows('Edit photos');
  await page.getByLabel('Types').fill('');
  await page.getByLabel('Largest file').fill('');
  await user.press('Save preset');
  await page.waitForURL(/presets$/);
  const { body } = await tenant.get('/v1/upload/presets/photos');
  expect([body.name, body.types, body.maxBytes, body.config]).toEqual(['photos', undefined, undefined, {}]);

  await user.follow('Audit');
  await user.shows('preset.updated');
  await user.inspect('audit');
  await page.getByLabel('Action').fill('key.revoked');
  await user.press('Filter');
  await eventually(async () => expect(await page.locator('tbody code').allTextContents()).toEqual(['key.revoked']));
});

it('manages organizations with the admin key', async () => {
  await page.goto(`${tenant.connection.baseUrl}/console/#key=${stack.connection.adminKey}`);
  await user.shows('New organization');
  await user.inspect('organizations');
  await page.getByLabel('Name', { exact: true }).fill(crypto.randomUUID());
  await user.press('Create organization');
  await page.getByLabel('What it is for').fill('first');
  await page.getByLabel('Monthly cap').fill('12.5');
  await user.press('Save');
  await user.shows('Saved');
  await user.press('Create key');
  const made = tenant.as(await page.getByLabel('The new key').inputValue());
  expect((await made.get('/v1/account/stats')).body.cap).toBe('$12.5000');
  await user.inspect('organization');
  await user.press('Erase organization');
  await user.press('Erase');
  await user.shows('New organization');
  expect((await made.get('/v1/assets')).status).toBe(401);
});
