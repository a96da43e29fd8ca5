import { cloudinaryMock } from '../support/cloudinary-mock.js';
import { lookOf, newCredential, sdkFor, statusAt } from '../support/cloudinary.js';
import { makeMedia } from '../support/media.js';
import { jpeg, quadrants } from '../support/pictures.js';
import { safelight, sharedStack } from '../support/stack.js';

const stack = sharedStack();
const png = await (await quadrants(400, 200)).png().toBuffer();
const file = (public_id, more = {}) => ({
  public_id,
  resource_type: 'image',
  type: 'upload',
  format: 'png',
  version: 1_500_000_123,
  created_at: '2017-07-14T02:40:00Z',
  content: png,
  ...more,
});
const context = { custom: { alt: 'a=b|c' } };
const account = {
  files: [
    file('shop/é 1', { tags: ['a', 'b c'], context, asset_folder: 'Shop', display_name: 'Tiles' }),
    file('optimized', { optimized: await jpeg() }),
    file('secret', { type: 'private' }),
    file('guarded', { access_control: [{ access_type: 'token' }] }),
    file('https://example.com/a.png', { type: 'fetch' }),
    file('secret', {
      resource_type: 'video',
      format: 'mp4',
      content: await makeMedia('-f lavfi -i testsrc=s=64x48:d=1 -pix_fmt yuv420p', 'mp4'),
    }),
    file('notes.txt', { resource_type: 'raw', format: undefined, content: Buffer.from('Plain words.') }),
  ],
  transformations: {
    turned: [{ transformation: ['small'] }, { angle: 90 }],
    small: [{ width: 100, height: 100, crop: 'fit' }],
    art: [{ effect: 'art:zorro' }],
  },
  presets: [{ name: 'open', unsigned: true, settings: { folder: 'inbox', transformation: [{ width: 40 }] } }],
};

it('copies an account within its rate limit, goes on where it stopped, and counts both sides', async () => {
  const tenant = await stack.tenant();
  const credential = await newCredential(tenant);
  const mock = await cloudinaryMock(account);
  const run = (address = mock.address) =>
    safelight(['import', address, '--url', stack.connection.baseUrl, '--key', tenant.connection.apiKey]);
  const downloads = () => mock.asked.splice(0).filter((path) => /^\/res\/|download$/.test(path));
  try {
    expect(await run(mock.address.replace('a-secret', 'wrong'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cloudinary: Invalid credentials'),
    });
    Object.assign(mock, { callsLeft: 1, broken: ['notes.txt'] });
    const first = await run();
    // On a busy machine the period may have ended before the next call, so there need not be a pause.
    expect([first.code, mock.refusals]).toEqual([1, 0]);
    expect(first.stdout).toMatch(/Copied 5 files[^]*raw\/upload\/notes.txt: Cloudinary: Resource not found/);
    expect(first.stdout).toMatch(/t_art: e_art is not supported[^]*raw files +1 +0\nnamed transformations +3 +2/);

    downloads();
    delete account.transformations.art;
    Object.assign(mock, { callsLeft: 0, resetAt: 0, broken: [] });
    const second = await run();
    expect([second.code, mock.refusals, downloads()]).toEqual([0, 1, ['/res/raw/upload/notes.txt']]);
    expect(second.stderr).toContain('rate limit');
    expect(second.stdout).toMatch(/Copied 1 files; 5 were already there[^]*image files +4 +4\nvideo files +1 +1/);

    // What is edited there comes along, and what is edited here stays.
    const { api } = await sdkFor(credential);
    await api.update('optimized', { tags: 'ours' });
    account.files[0].tags = ['c'];
    Object.assign(account.files.at(-2), { type: 'authenticated' });
    account.transformations.small[0].width = 60;
    account.presets[0].settings = { transformation: [{ width: 40 }] };
    expect((await run()).code).toBe(0);
  } finally {
    mock.close();
  }

  const { api, uploader, url } = await sdkFor(credential);
  expect({ ...(await api.resource('shop/é 1')), content: png }).toMatchObject(account.files[0]);
  expect(await api.resource('optimized')).toMatchObject({ bytes: png.length, tags: ['ours'] });
  expect(await lookOf(url('shop/é 1', { transformation: 'turned' }))).toBe('30x60 blue red yellow green');
  expect([
    await statusAt(url('secret')),
    await statusAt(url('secret', { type: 'private', sign_url: true })),
    await statusAt(url('secret', { resource_type: 'video' })),
    await statusAt(url('secret', { resource_type: 'video', type: 'authenticated', sign_url: true })),
    await statusAt(url('guarded')),
  ]).toEqual([403, 200, 404, 200, 403]);
  const sent = await uploader.unsigned_upload(`data:image/png;base64,${png.toString('base64')}`, 'open');
  expect(sent).toMatchObject({ folder: '', width: 40 });
});
