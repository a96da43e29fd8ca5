import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, withFolder } from '#platform';
import { ensureEnvironment } from '#toolchain';
import { run } from '../operator/support/tools.js';
import { newCredential } from '../support/cloudinary.js';
import { makeMedia } from '../support/media.js';
import { jpeg, quadrants } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const environment = {
  name: 'cloudinary-python',
  title: "Cloudinary's SDK for Python",
  conda: ['python=3.12', 'pip'],
  pip: ['cloudinary>=1.44,<2'],
};

it("serves an app that is built on Cloudinary's SDK for Python, by its one variable", async () => {
  const python = join(await ensureEnvironment(environment), 'python');
  const { url } = await newCredential(await stack.tenant());
  const png = await (await quadrants(400, 200)).png().toBuffer();
  const mp4 = await makeMedia('-f lavfi -i testsrc=s=64x48:d=1 -f lavfi -i sine=d=1 -pix_fmt yuv420p', 'mp4');
  const files = { 'a.png': png, 'a.mp4': mp4, 'a.txt': 'Plain words.', 'b.jpg': await jpeg() };
  const output = await withFolder((cwd) => {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
    const script = join(packageRoot, 'test/slow-contract/cloudinary-python.py');
    return run(python, [script], { cwd, env: { CLOUDINARY_URL: url } });
  });
  const guarded = [png.length, 403, png.length, true];
  expect(JSON.parse(output)).toEqual({
    uploads: {
      signed: ['pets/é & co', 'image', 'png', 400, png.length],
      unsigned: ['inbox/a', 'image', 'png', 400, png.length],
      streamed: ['clip', 'video', 'mp4', 64, expect.closeTo(mp4.length, -3)],
      chunked: ['big/a', 'video', 'mp4', 64, expect.closeTo(mp4.length, -3)],
      raw: ['a.txt', 'raw', null, null, 12],
    },
    kept: 'png',
    overwritten: 'jpg',
    renamed: 'pets/dogs/rex',
    described: [['b'], { custom: { alt: 'a=b|c', caption: 'Café' } }],
    pages: [['pets/dogs/rex'], ['pets/é & co']],
    folders: [['big', 'pets'], ['pets/dogs']],
    found: ['pets/dogs/rex'],
    private: guarded,
    authenticated: guarded,
    destroyed: ['ok', 'not found'],
    deleted: { clip: 'deleted', 'big/a': 'deleted' },
    errors: [
      ['NotFound', expect.stringContaining('not found')],
      [expect.any(String), expect.stringContaining('not support the parameter ocr')],
    ],
  });
});
