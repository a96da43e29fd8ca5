import { fc } from '../../../test/support/properties.js';
import { captureTime } from './capture-time.js';
import { placeAt } from './places.js';
import { pairsOf } from './tags.js';

describe('the capture time', () => {
  it('is the instant that the camera wrote, at any offset', () => {
    fc.assert(
      fc.property(
        fc.date({ min: new Date('1971'), max: new Date('2100'), noInvalidDate: true }),
        fc.integer({ min: -48, max: 56 }),
        (instant, quarters) => {
          const [date, time, fraction] = new Date(instant.getTime() + quarters * 900_000).toISOString().split(/[T.Z]/);
          const offset = `${quarters < 0 ? '-' : '+'}${new Date(Math.abs(quarters) * 900_000).toISOString().slice(11, 16)}`;
          const tags = {
            'EXIF:DateTimeOriginal': `${date.replaceAll('-', ':')} ${time}`,
            'EXIF:OffsetTimeOriginal': offset,
            'EXIF:SubSecTimeOriginal': fraction,
          };
          expect(captureTime(tags, { lat: 35, lon: 139 })).toEqual(instant);
        },
      ),
    );
  });

  it.each([
    '0000:00:00 00:00:00',
    '    :  :     :  :  ',
    '2020:02:30 10:00:00',
    '2020:00:00',
    '2020',
    '1970:01:01 00:00:00',
    '2020:01:01 25:00:00',
    7,
    {},
  ])('passes over %j to the next date', (value) => {
    expect(
      captureTime({ 'EXIF:DateTimeOriginal': value, 'MakerNotes:DateTimeOriginal': '2011:01:02 03:04:05' }, null),
    ).toEqual(new Date('2011-01-02T03:04:05Z'));
  });
});

it('gives raw pairs that PostgreSQL can hold, of any tags', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\0', '\ud800', '\x07') });
  fc.assert(
    fc.property(
      fc.dictionary(
        text.map((name) => `XMP:${name}`),
        fc.oneof(text, fc.array(text), fc.jsonValue()),
      ),
      (tags) => {
        expect(JSON.stringify(pairsOf(tags))).not.toMatch(/(?<!\\)\\u(00|d8)/);
      },
    ),
  );
});

it.each([
  [48.8867, 2.3431, 'Paris, Île-de-France, France'],
  [48.8049, 2.1204, 'Versailles, Île-de-France, France'],
  [-22.9519, -43.2105, 'Rio de Janeiro, Brazil'],
  [1.29, 103.85, 'Singapore'],
  [-40, -130, undefined],
])('names the place at %d, %d', (lat, lon, place) => expect(placeAt({ lat, lon })).toBe(place));
