import { request } from '../support/client.js';
import { sharedStack } from '../support/stack.js';

const { baseUrl } = sharedStack().connection;

/** Each path of the API specification, with its methods. */
const promised = {
  '/v1/assets': 'GET POST',
  '/v1/assets/presigned': 'GET',
  '/v1/upload/sign': 'POST',
  '/v1/upload/resumable': 'POST',
  '/v1/assets/{id}': 'GET PATCH DELETE',
  '/v1/assets/bulk-delete': 'POST',
  '/v1/assets/{id}/restore': 'POST',
  '/v1/assets/bulk-restore': 'POST',
  '/v1/assets/{id}/analyze': 'POST',
  '/v1/assets/{id}/summarize': 'POST',
  '/v1/assets/analysis': 'POST',
  '/v1/assets/{id}/download': 'GET',
  '/v1/assets/generate': 'POST',
  '/v1/assets/{id}/stream/{file}': 'GET',
  '/v1/assets/{id}/adaptive-stream': 'POST',
  '/v1/assets/debug/s3': 'GET',
  '/v1/assets/{id}/similar': 'GET POST',
  '/v1/search': 'POST',
  '/v1/assets/{id}/render': 'GET',
  '/v1/seo/{id}/{seoString}': 'GET',
  '/v1/fetch': 'GET',
  '/v1/assets/{id}/sign-delivery': 'POST',
  '/v1/sign': 'POST',
  '/v1/jobs/{id}': 'GET',
  '/v1/assets/moderation/pending': 'GET',
  '/v1/assets/{id}/moderation': 'POST',
  '/v1/rekognition/faces/{faceId}': 'PUT',
  '/v1/rekognition/faces/{faceId}/name': 'DELETE',
  '/v1/usage': 'GET',
  '/v1/account/stats': 'GET',
  '/v1/notifications/stream': 'GET',
  '/v1/support/escalate': 'POST',
  '/v1/mcp': 'POST',
  '/v1/dam/events': 'POST',
  '/v1/dam/{assetId}/events': 'GET',
  '/v1/dam/relationships': 'POST',
  '/v1/dam/groups': 'POST',
  '/v1/dam/groups/{id}': 'GET',
  '/v1/webhooks': 'GET POST',
  '/v1/webhooks/{id}': 'PATCH DELETE',
  '/v1/transformations': 'GET POST',
  '/v1/transformations/{id}': 'GET PUT DELETE',
  '/v1/backgrounds': 'GET POST',
  '/v1/backgrounds/{id}': 'GET PATCH DELETE',
};
const routes = Object.entries(promised).flatMap(([path, methods]) =>
  methods.split(' ').map((method) => `${method} ${path}`),
);

it('serves every route of the specification', async () => {
  const { paths } = (await request(`${baseUrl}/openapi.json`)).body;
  const served = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(routes.filter((route) => !served.includes(route))).toEqual([]);
});
