import { openDatabase } from '../../../test/support/database.js';
import { eventually } from '../../../test/support/eventually.js';
import { Notifications } from './notifications.js';
import { sql } from './sql.js';

const { settings, database } = await openDatabase();
let heard, notifications, pid;
const listening = () => eventually(async () => expect(await notifications.catchUp()).toBe(true));
const listener = () =>
  database.one(
    sql`SELECT pid FROM pg_stat_activity WHERE application_name = 'safelight news' AND datname = current_database() ORDER BY backend_start DESC LIMIT 1`,
  );
beforeEach(async () => {
  heard = [];
  notifications = new Notifications(settings, 'news', (payload) => heard.push(payload));
  await listening();
  ({ pid } = await listener());
});
afterEach(() => notifications.close());

it('has heard all that was committed before it caught up, among callers that overlap', async () => {
  const announce = async (caller) => {
    for (let count = 0; count < 30; count++) {
      const news = `${caller} ${count}`;
      await database.rows(sql`SELECT pg_notify('news', ${news})`);
      await notifications.catchUp();
      expect(heard).toContain(news);
    }
  };
  await Promise.all(['a', 'b', 'c', 'd'].map(announce));
});

it('tells of a gap, even when it has reconnected since', async () => {
  await database.rows(sql`SELECT pg_terminate_backend(${pid}, 5000)`);
  await eventually(async () => {
    await database.rows(sql`NOTIFY news, 'back'`);
    expect(heard).toContain('back');
  });
  expect(await notifications.catchUp()).toBe(false);
  await listening();
});

it('gives up a connection that is silent, and opens another', async () => {
  process.kill(pid, 'SIGSTOP');
  const isWhole = await notifications.catchUp().finally(() => process.kill(pid, 'SIGCONT'));
  expect(isWhole).toBe(false);
  await listening();
  expect((await listener()).pid).not.toBe(pid);
});
