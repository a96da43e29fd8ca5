import { hash } from 'node:crypto';
import { localServer } from './local-server.js';

const [key, secret, cloud] = ['123456', 'a-secret', 'old'];
const pageSize = 2;

/** An account at Cloudinary, as far as its Admin API's docs describe it. Each file is a listed resource with its `content`. */
export async function cloudinaryMock(account: { files: object[]; transformations: object; presets: object[] }) {
  const state = {
    asked: [] as string[],
    /** The calls that are left in this period of the rate limit, which lasts a second. */
    callsLeft: 500,
    resetAt: 0,
    refusals: 0,
    /** The public ids whose downloads fail. */
    broken: [] as string[],
  };
  const page = (field, items, query) => {
    const start = Number(query.get('next_cursor') ?? 0);
    const end = start + pageSize;
    return { [field]: items.slice(start, end), next_cursor: end < items.length ? String(end) : undefined };
  };
  const listed = ({ content, tags, context, ...file }, query) => ({
    ...file,
    optimized: undefined,
    bytes: content.length,
    secure_url: `${server.url}/res/${file.resource_type}/${file.type}/${encodeURI(file.public_id)}`,
    ...(query.get('tags') === 'true' && { tags }),
    ...(query.get('context') === 'true' && { context }),
  });

  function admin([name, type], query) {
    const wanted = query.get('transformation');
    if (wanted) return { name: wanted, info: account.transformations[wanted.slice(2)] };
    const items = {
      resources: () => account.files.filter((file) => file.resource_type === type).map((file) => listed(file, query)),
      transformations: () => Object.keys(account.transformations).map((own) => ({ name: `t_${own}`, named: true })),
      upload_presets: () => account.presets,
    };
    return page(name.replace('upload_', ''), items[name](), query);
  }

  function download(resourceType, query) {
    const signed = [...query].filter(([name]) => !['api_key', 'signature'].includes(name)).sort();
    const isSigned = query.get('signature') === hash('sha1', signed.map((pair) => pair.join('=')).join('&') + secret);
    return isSigned ? find(resourceType, query.get('type'), query.get('public_id'))?.content : undefined;
  }

  const find = (resourceType, type, id) =>
    account.files.find(
      (file) =>
        file.resource_type === resourceType &&
        file.type === type &&
        file.public_id === id &&
        !state.broken.includes(id),
    );

  const server = await localServer(({ url, headers }, response) => {
    const { pathname, searchParams: query } = new URL(url, server.url);
    const [, root, ...path] = decodeURI(pathname).split('/');
    state.asked.push(pathname);
    const fail = (status, message) => response.writeHead(status).end(JSON.stringify({ error: { message } }));
    const send = (bytes) => (bytes ? response.end(bytes) : fail(404, 'Resource not found'));
    if (root === 'res') {
      const file = path[1] === 'upload' && find(path[0], path[1], path.slice(2).join('/'));
      return send(file && (file.optimized ?? file.content));
    }
    if (path[2] === 'download') return send(download(path[1], query));
    if (path[0] !== cloud || headers.authorization !== `Basic ${btoa(`${key}:${secret}`)}`)
      return fail(401, 'Invalid credentials');

    if (state.resetAt && Date.now() >= state.resetAt) Object.assign(state, { callsLeft: 500, resetAt: 0 });
    state.resetAt ||= 1000 * Math.ceil(Date.now() / 1000 + 1);
    response.setHeaders(
      new Headers({
        'x-featureratelimit-limit': '500',
        'x-featureratelimit-remaining': String(Math.max(0, --state.callsLeft)),
        'x-featureratelimit-reset': new Date(state.resetAt).toUTCString(),
      }),
    );
    if (state.callsLeft >= 0) return response.end(JSON.stringify(admin(path.slice(1), query)));
    state.refusals++;
    return fail(420, 'Rate Limit Exceeded');
  });
  return Object.assign(state, server, {
    address: `cloudinary://${key}:${secret}@${cloud}?upload_prefix=${server.url}`,
  });
}
