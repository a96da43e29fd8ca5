import { fc } from '../../../test/support/properties.js';
import { placeAt } from './places.js';
import { captionsOf, pairsOf, positionOf } from './tags.js';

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
  [48.573, 7.815, 'Kehl, Baden-Wurttemberg, Germany'],
  [42.317, -83.036, 'Windsor, Ontario, Canada'],
  [32.55, -117.04, expect.stringMatching(/California, United States$/)],
  [-4.27, 15.28, expect.stringMatching(/^Brazzaville/)],
  [41.9022, 12.4539, 'Vatican City'],
  [40.7178, -74.0431, 'Jersey City, New Jersey, United States'],
  [39.9448, -75.1198, 'Camden, New Jersey, United States'],
  [31.7767, 35.2345, expect.stringMatching(/Jerusalem|Old City/)],
  [40.758, -73.9855, expect.stringMatching(/New York, United States$/)],
  [-40, -130, undefined],
])('names the place at %d, %d', (lat, lon, place) => expect(placeAt({ lat, lon })).toEqual(place));

it.each([
  [{ Latitude: '+33.9', LatitudeRef: 'South', Longitude: '+18.4', LongitudeRef: 'East' }, -33.9, 18.4],
  [{ Latitude: '-33.9', LatitudeRef: 'S', Longitude: '+70.6', LongitudeRef: 'w' }, -33.9, -70.6],
])('takes the hemisphere of XMP from either place: %j', (parts, lat, lon) =>
  expect(
    positionOf(Object.fromEntries(Object.entries(parts).map(([name, value]) => [`XMP:GPS${name}`, value]))),
  ).toEqual({ lat, lon }),
);

it('searches the names that Windows and ACDSee put on faces', () =>
  expect(captionsOf({ 'XMP:RegionPersonDisplayName': ['Ada', 'Bo'], 'XMP:ACDSeeRegionName': 'Cy' })).toBe(
    'Ada\nBo\nCy',
  ));
