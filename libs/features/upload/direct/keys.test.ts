import { fc } from '../../../../test/support/properties.js';
import { newKey, readKey } from './keys.js';

it('issues keys that survive a URL, and that only their owner can register', () => {
  const name = fc.string({ minLength: 1, unit: 'binary' });
  fc.assert(
    fc.property(
      fc.oneof(name, fc.constantFrom('..', '/', '.')),
      fc.constantFrom('ann', 'ann@é.org'),
      fc.boolean(),
      (filename, userId, personal) => {
        const owner = { orgId: personal ? 'default-org' : 'org', userId, personal };
        const key = newKey(owner, filename);
        const sent = decodeURIComponent(new URL(`http://store/bucket/${encodeURI(key)}`).pathname.slice(1));
        expect([readKey(key, owner, ['storage', 'bucket']), readKey(sent, owner, ['storage', 'bucket'])]).toEqual([
          key,
          key,
        ]);
        expect(
          readKey(key, { orgId: 'default-org', userId: 'an', personal: true }, ['storage', 'bucket']),
        ).toBeUndefined();
        expect(readKey(`${key}/../../x`, owner, ['storage', 'bucket'])).toBeUndefined();
      },
    ),
  );
});
