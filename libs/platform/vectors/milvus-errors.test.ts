import { isOutage, MilvusStatusError } from './milvus-errors.js';

const answer = (reason, more = {}) => new MilvusStatusError({ reason, error_code: 'UnexpectedError', ...more });

it('waits for a server that is away, starting or full, and not for a request that it refuses', () => {
  const passing = [
    Object.assign(new Error('14 UNAVAILABLE: No connection established'), { code: 14 }),
    answer('collection not loaded[collection=1]'),
    answer('quota exceeded[reason=disk quota exceeded]'),
    answer('something new', { retriable: true }),
  ];
  const lasting = [
    answer('the dim (3) of field data(vector) is not equal to schema dim (1024): invalid parameter'),
    Object.assign(new Error('3 INVALID_ARGUMENT: bad expression'), { code: 3 }),
    new TypeError('rows is not iterable'),
  ];
  expect([passing.filter((error) => !isOutage(error)), lasting.filter(isOutage)]).toEqual([[], []]);
});
