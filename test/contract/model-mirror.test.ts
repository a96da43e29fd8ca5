import { hash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fetchModel } from '#inference/models';
import { localServer } from '../support/local-server.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();

it('asks the hub for a model once, however many pods need it', async () => {
  const bytes = randomBytes(1000);
  const model = {
    name: 'maker/model',
    revision: 'r1',
    files: [{ name: 'weights', bytes: 1000, sha256: hash('sha256', bytes) }],
  };
  const asked = [];
  const hub = await localServer(({ url }, response) => asked.push(url) && response.end(bytes));
  process.env.HF_ENDPOINT = hub.url;
  try {
    for (const pod of ['first', 'second']) {
      const folder = await fetchModel(model, {
        ...stack.settings,
        modelMirror: true,
        cache: stack.data.folder(`run/${pod}-${hub.port}`),
      });
      expect(readFileSync(`${folder}/weights`).equals(bytes)).toBe(true);
    }
  } finally {
    hub.close();
  }
  expect(asked).toEqual(['/maker/model/resolve/r1/weights']);
});
