import { checkRelease, ServiceTooOld } from './oldest-releases.js';

it.each([
  ['PostgreSQL', '14.0 (Debian 14.0-1)', '13.20'],
  ['PostgreSQL', '19beta1', '9.6.24'],
  ['Redis', '6.2.0', '6.0.20'],
  ['Redis', '10.0.1', '5.0.7'],
  ['Milvus', 'v2.10.0-gpu', 'v2.3.5'],
  ['Milvus', 'Zilliz Cloud Vector Database', '2.2'],
])('takes %s %s, and refuses %s', (service, good, old) => {
  expect(good).toContain(checkRelease(service, good));
  expect(() => checkRelease(service, old)).toThrow(ServiceTooOld);
});
