import { fc } from '../../../test/support/properties.js';
import { splitHosts, withPassword } from './service-urls.js';

it('gives each host of a list the same user, password and options', () => {
  const host = fc.constantFrom('one', 'two.example:5433', '[::1]:5432', '10.0.0.1');
  const hosts = fc.array(host, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(hosts, fc.string({ minLength: 1, unit: 'grapheme' }), (names, password) => {
      const given = withPassword(`postgresql://a,b@${names.join()}/media?options=a,b@c`, password);
      expect(
        splitHosts(given)
          .map((one) => new URL(one))
          .map((url) => [url.host, url.username, decodeURIComponent(url.password), url.search]),
      ).toEqual(names.map((name) => [name, 'a,b', password, '?options=a,b@c']));
    }),
  );
});
