import { anId } from '../../apps/api/examples.js';
import { request } from '../support/client.js';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const { baseUrl } = tenant.connection;

it('has an example of each body, which the route accepts', async () => {
  const [first, second] = [await tenant.upload(await jpeg()), await tenant.store(await jpeg())];
  const admin = tenant.as(stack.connection.adminKey);
  // By the path that made each.
  const made = { '/v1/assets': first.id };
  const answers = {};
  for (const [path, operations] of Object.entries((await request(`${baseUrl}/openapi.json`)).body.paths)) {
    for (const [method, { requestBody }] of Object.entries(operations)) {
      const [[type, { example } = {}] = []] = Object.entries(requestBody?.content ?? {});
      // A generated picture needs a provider, and has tests of its own.
      if (!type || path.endsWith('/generate')) continue;
      expect([path, example]).toEqual([path, expect.any(Object)]);
      const filled = JSON.parse(
        JSON.stringify(example)
          .replaceAll(anId, first.id)
          .replace(/0{8}-[\d-]+1/, second.id),
      );
      if (path === '/v1/admin/orgs') filled.name = crypto.randomUUID();
      const form = new FormData();
      for (const [name, value] of Object.entries<string>(filled))
        form.set(name, name === 'file' ? new Blob([await jpeg()]) : value);
      const address = path.replace(/^(.*)\/\{\w+\}/, (_, parent) => `${parent}/${made[parent] ?? anId}`);
      const client = path.includes('/admin/') ? admin : tenant;
      const { status, body } = await client.call(
        method.toUpperCase(),
        address,
        type === 'application/json' ? filled : form,
      );
      made[path] ??= body.id;
      if (status >= 300 || body.warnings) answers[`${method} ${path}`] = body.warnings ?? body.message;
    }
  }
  // These need what a blank picture is not.
  expect(answers).toEqual({
    'post /v1/assets/{id}/moderation': expect.stringMatching(/not pending moderation/),
    'post /v1/assets/{id}/adaptive-stream': expect.stringMatching(/video/),
    'put /v1/rekognition/faces/{faceId}': 'Face not found',
    'patch /v1/people/{id}': expect.stringMatching(/not found/),
    'post /v1/people/{id}/merge': expect.stringMatching(/not found/),
  });
});
