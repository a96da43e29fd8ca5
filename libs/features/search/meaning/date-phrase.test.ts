import { fc } from '../../../../test/support/properties.js';
import { findDatePhrase } from './date-phrase.js';

describe('a date phrase', () => {
  function split(phrase, zone = 'utc') {
    const words = phrase.split(/\s+/);
    const date = findDatePhrase(words, zone, new Date('2024-03-13T12:00Z'));
    if (!date) return { query: phrase };
    const query = date.isAlone ? '' : words.toSpliced(date.first, date.last - date.first + 1).join(' ');
    return { query, from: date.from?.toJSDate(), to: date.to?.toJSDate() };
  }

  it.each([
    ['dogs last week', 'dogs', '2024-03-04', '2024-03-11'],
    ['sunset in August 2022 by the sea', 'sunset by the sea', '2022-08-01', '2022-09-01'],
    ['photos from yesterday', '', '2024-03-12', '2024-03-13'],
    ['snow in the last 3 days', 'snow', '2024-03-10', '2024-03-14'],
    ['cake taken in 2019', 'cake', '2019-01-01', '2020-01-01'],
    ['cake in May', 'cake', '2023-05-01', '2023-06-01'],
    ['cake on 2020-02-29', 'cake', '2020-02-29', '2020-03-01'],
    ['cake 2 years ago', 'cake', '2022-01-01', '2023-01-01'],
    ['cake before 2019', 'cake', undefined, '2019-01-01'],
    ['beach from February to June', 'beach', '2024-02-01', '2024-07-01'],
    ['beach from May to June', 'beach', '2023-05-01', '2023-07-01'],
    ['snow from December to February', 'snow', '2023-12-01', '2024-03-01'],
    ['snow from November to February 2020', 'snow', '2019-11-01', '2020-03-01'],
    ['cake from 2019 to 2021 outside', 'cake outside', '2019-01-01', '2022-01-01'],
    ['cake between 2021 and 2019', 'cake', '2019-01-01', '2022-01-01'],
    ['cake between January and February outside', 'cake outside', '2024-01-01', '2024-03-01'],
    ['cake from Jan 2020 to 2022', 'cake', '2020-01-01', '2023-01-01'],
    ['cake since June 2020', 'cake', '2020-06-01', undefined],
  ])('in "%s" is taken out', (query, rest, from, to) =>
    expect(split(query)).toEqual({ query: rest, from: from && new Date(from), to: to && new Date(to) }),
  );

  it.each([
    'a protest march',
    'sitting in the sun',
    'city at night',
    'a fiat 2000',
    'aunt May',
    'a cat sat on 3 mats',
    'fish on friday',
  ])('is not seen in "%s"', (query) => expect(split(query)).toEqual({ query }));

  it('is read in the time zone, and never throws or gives an empty period', () => {
    expect(split('today', 'Pacific/Auckland').from).toEqual(new Date('2024-03-13T11:00Z'));
    const words = fc.array(
      fc.oneof(
        fc.constantFrom(
          'in',
          'last',
          'past',
          '31',
          '0',
          'February',
          'may',
          '2020',
          'week',
          'days',
          'ago',
          'since',
          'from February to',
          'to June',
          '2019',
        ),
        fc.string(),
      ),
    );
    fc.assert(
      fc.property(words, (list) => {
        const { from = -Infinity, to = Infinity } = split(list.join(' '));
        expect(Number(from)).toBeLessThan(Number(to));
      }),
      { numRuns: 1000 },
    );
  });
});
