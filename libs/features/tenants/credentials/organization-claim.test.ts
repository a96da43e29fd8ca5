import { fc } from '../../../../test/support/properties.js';
import { organizationsIn } from './organization-claim.js';

it.each([
  ['org_id', {}, []],
  ['org_id', { org_id: null }, []],
  ['org_id', { org_id: ['a', 'b'] }, ['a', 'b']],
  ['org_id', { org_id: 42 }, ['42']],
  ['o.id', { o: { id: 'org_1', rol: 'admin' } }, ['org_1']],
  ['o.id', {}, []],
  ['o', { o: { id: 'org_1', rol: 'admin' } }, ['org_1']],
  ['organization', { organization: { acme: { id: '7' }, other: {} } }, ['acme', 'other']],
  ['https://example.com/org', { 'https://example.com/org': 'a' }, ['a']],
])('reads the claim %s of %j', (name, payload, names) => expect(organizationsIn(payload, name).names).toEqual(names));

it.each([
  { org_id: {} },
  { org_id: { name: 'acme' } },
  { org_id: true },
  { o: { id: 'org_1' } },
  { organization: ['acme'] },
])('refuses %j, and names the setting', (payload) =>
  expect(() => organizationsIn(payload, 'org_id')).toThrow(/SAFELIGHT_JWT_ORG_CLAIM/),
);

it("never takes a token whose claim holds an object for its user's own", () =>
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.boolean(), (object, isListed) => {
      let read;
      try {
        read = organizationsIn({ org_id: isListed ? [object] : object }, 'org_id');
      } catch (error) {
        return error.status === 401;
      }
      return read.names.length > 0 && read.areInferred;
    }),
  ));
