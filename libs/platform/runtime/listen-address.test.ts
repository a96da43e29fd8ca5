import { networkInterfaces } from 'node:os';
import { listenAddress } from './listen-address.js';

it('takes every address of both families where the machine has IPv6, and leaves any other host alone', () => {
  const all = networkInterfaces();
  const withoutIpv6 = { lo: all.lo.filter(({ family }) => family === 'IPv4') };
  expect([listenAddress('::', { lo: [{ family: 'IPv6' }] }), listenAddress('::', withoutIpv6)]).toEqual([
    '::',
    '0.0.0.0',
  ]);
  expect(listenAddress('::1', withoutIpv6)).toBe('::1');
});
