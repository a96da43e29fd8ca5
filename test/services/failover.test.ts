import { once } from 'node:events';
import { createServer } from 'node:tls';
import { connectToValkey, Database, Notifications, sql, Unavailable } from '#platform';
import { selfSigned } from '../support/certificate.js';
import { request } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { fillLibrary } from '../support/library.js';
import { jpeg } from '../support/pictures.js';
import { startRelay } from '../support/relay.js';
import { safelight, Stack } from '../support/stack.js';
import { ask, Replicas } from './replicas.js';

const stack = new Stack();
const replicas = new Replicas(stack.data.path('..'));
afterAll(async () => {
  await stack.stop();
  await replicas.stop();
  await stack.destroy();
});

it('finds the primary among several hosts, and again after a promotion', async () => {
  const first = await replicas.postgres();
  const second = await replicas.postgres(first);
  const databaseUrl = first.url.replace('@', `@127.0.0.1:${second.port},`);
  const database = new Database({ databaseUrl, databasePoolSize: 2 });
  await database.rows(sql`CREATE TABLE written (port int DEFAULT inet_server_port())`);
  const write = () => database.value(sql`INSERT INTO written DEFAULT VALUES RETURNING port`);
  expect(await write()).toBe(first.port);
  await second.promote();
  await first.stop();
  await expect(write()).rejects.toThrow(Unavailable);
  expect(await eventually(write)).toBe(second.port);
  await database.close();
});

it('leaves a former primary that it only reads from, or listens to', async () => {
  const first = await replicas.postgres();
  const [second, relay] = [await replicas.postgres(first), await startRelay(first.port)];
  const settings = { databaseUrl: first.url.replace(/:\d+\//, `:${relay.port}/`), databasePoolSize: 2 };
  const heard = [];
  const [database, notifications] = [
    new Database(settings),
    new Notifications(settings, 'news', (text) => heard.push(text)),
  ];
  const port = () => database.value(sql`SELECT inet_server_port()`);
  await eventually(async () => {
    await ask(first.url, "NOTIFY news, 'first'");
    expect([await port(), heard.at(-1)]).toEqual([first.port, 'first']);
  });
  await first.fence();
  await second.promote();
  relay.leadTo(second.port);
  await eventually(async () => {
    await ask(second.url, "NOTIFY news, 'promoted'");
    expect([await port(), heard.at(-1)]).toEqual([second.port, 'promoted']);
  }, 30).finally(() => Promise.all([database.close(), notifications.close()]));
});

it('tells Valkey its name in the TLS handshake', async () => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(String(names.push(name))));
  const server = createServer({ ...(await selfSigned(stack.data.path('..'))), SNICallback }).listen(0);
  await once(server, 'listening');
  const connection = connectToValkey(`rediss://localhost:${server.address().port}`);
  await eventually(() => expect(names).toContain('localhost')).finally(() => (connection.disconnect(), server.close()));
});

describe('a stack on PostgreSQL 15 and on Valkey, each behind one address', () => {
  let server, valkey, toServer, toValkey, tenant;
  const readiness = () => request(`${stack.connection.baseUrl}/readyz`);
  /** A new picture goes through the workers, a search and the edge. Until then, nothing answers worse than 503. */
  async function expectRecovery() {
    const sent = await eventually(async () => {
      const answer = await tenant.send(await jpeg());
      if (answer.status === 503) throw new Error('not yet');
      return answer;
    });
    expect(sent.status).toBe(201);
    const asset = await tenant.settled(sent.body.id, 90);
    expect(asset.stages.index).toEqual({ status: 'done' });
    await eventually(() => tenant.find('blue', { mode: 'ai' }));
    await eventually(() => tenant.picture(asset, 'w=20'));
    await tenant.delete(`/v1/assets/${asset.id}`);
    await eventually(async () => expect((await tenant.render(asset, 'w=20')).status).toBe(404));
    expect(await stack.query(sql`SELECT name, error FROM job WHERE failed_at IS NOT NULL`)).toEqual([]);
  }

  beforeAll(async () => {
    [server, valkey] = [await replicas.postgres(), await replicas.valkey()];
    [toServer, toValkey] = [await startRelay(server.port), await startRelay(valkey.port)];
    // As Supabase has them.
    await ask(server.url, 'CREATE SCHEMA extensions');
    for (const name of ['unaccent', 'pg_trgm']) await ask(server.url, `CREATE EXTENSION ${name} SCHEMA extensions`);
    const env = {
      SAFELIGHT_DATABASE_URL: server.url.replace(/:\d+\//, `:${toServer.port}/`),
      SAFELIGHT_VALKEY_URL: `redis://127.0.0.1:${toValkey.port}`,
    };
    tenant = await (await stack.start({ env })).tenant();
  }, 600_000);

  it('restores its backup', async () => {
    const library = await fillLibrary(tenant);
    expect((await safelight(['backup', '--data', stack.data.root, stack.data.path('../backup')])).code).toBe(0);
    for (const { id } of await stack.query(sql`SELECT id FROM asset`))
      await tenant.delete(`/v1/assets/${id}?force=true`);
    await stack.idle(tenant);
    const restored = await safelight(['restore', '--data', stack.data.root, stack.data.path('../backup')]);
    expect(restored).toMatchObject({ code: 0, stderr: '' });
    await library.expectAt(stack.connection);
  });

  it('is not ready while its server is read-only, and goes on when a standby is promoted', async () => {
    const standby = await replicas.postgres(server);
    await server.fence();
    await eventually(async () => expect((await readiness()).body.checks.postgres).toMatch(/read-only/));
    expect([(await readiness()).status, (await tenant.send(await jpeg())).status]).toEqual([503, 503]);
    await standby.promote();
    toServer.leadTo(standby.port);
    await expectRecovery();
    server = standby;
  });

  it('goes on when a Valkey replica is promoted, and its primary becomes a replica', async () => {
    const replica = await replicas.valkey(valkey);
    await replica.promote();
    toValkey.leadTo(replica.port);
    await valkey.follow(replica);
    await expectRecovery();
    valkey = replica;
  });

  it('goes on when both primaries vanish without closing a connection', async () => {
    const [standby, replica] = [await replicas.postgres(server), await replicas.valkey(valkey)];
    for (const [relay, successor] of [
      [toServer, standby],
      [toValkey, replica],
    ]) {
      relay.leadTo(successor.port);
      relay.vanish();
      await successor.promote();
    }
    await expectRecovery();
  });
});
