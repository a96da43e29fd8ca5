import { randomUUID } from 'node:crypto';
import { jpeg } from '../support/pictures.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();

describe('an organization', () => {
  it('records the end user as owner, and still reads everything', async () => {
    const org = await stack.tenant();
    const asset = await org.with({ 'x-external-user-id': Buffer.from('zoë').toString('latin1') }).upload(await jpeg());
    expect(asset).toMatchObject({ userId: 'zoë', orgId: org.connection.orgId });
    expect((await org.upload(await jpeg())).userId).toBe('system');
    expect((await org.with({ 'x-external-user-id': 'other' }).get('/v1/assets')).body.pagination.total).toBe(2);
  });

  it("is refused with another's x-org-id", async () => {
    const org = await stack.tenant();
    expect((await org.with({ 'x-org-id': org.connection.orgId }).get('/v1/assets')).status).toBe(200);
    expect((await org.with({ 'x-org-id': randomUUID() }).get('/v1/assets')).status).toBe(403);
  });
});

describe('a personal key', () => {
  it("ignores x-external-user-id, and shares nothing with another user's", async () => {
    const name = randomUUID();
    const [ada, bob] = [await stack.tenant('personal', name), await stack.tenant('personal')];
    const bytes = await jpeg();
    const asset = await ada.with({ 'x-external-user-id': 'someone' }).upload(bytes, { name: 'private.jpg' });
    expect(asset).toMatchObject({ userId: name, orgId: 'default-org' });
    expect((await bob.get(`/v1/assets/${asset.id}`)).status).toBe(404);
    expect(await bob.find('private')).toEqual([]);
    expect(await bob.find('blue', { mode: 'ai', threshold: 0 })).toEqual([]);
    expect((await bob.send(bytes)).status).toBe(201);
  });
});
