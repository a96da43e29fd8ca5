import { fc } from '../../../test/support/properties.js';
import { samePeople } from './matching.js';

const at = (angle) => Float32Array.of(Math.cos(angle), Math.sin(angle));
const group = (id, name, angles, sightings = [{ assetId: id }]) => ({ id, name, vectors: angles.map(at), sightings });
const idsOf = (own, ...candidates) => samePeople(own, candidates).map(({ id }) => id);

it('never joins two people who have names, even one and the same', () => {
  const groups = fc.array(
    fc.tuple(
      fc.constantFrom('Ann', 'Ben', null),
      fc.array(fc.double({ min: -2, max: 2, noNaN: true }), { minLength: 1 }),
    ),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(groups, (given) => {
      const [own, ...candidates] = given.map(([name, angles], id) => group(String(id), name, angles));
      const names = [own, ...samePeople(own, candidates)].flatMap(({ name }) => name ?? []);
      expect(names.length).toBeLessThan(2);
    }),
  );
});

it('does not let a face between two people join them', () => {
  expect(idsOf(group('new', null, [0]), group('a', null, [0.9, 0.9]), group('b', null, [-1, -1]))).toEqual(['a']);
});

it('gives a face to neither of two named people who are about as like it', () => {
  expect(idsOf(group('new', null, [0]), group('a', 'Ann', [0.9]), group('b', 'Ben', [-0.92]))).toEqual([]);
});

it('gives a face to the liker of two people of one name', () => {
  expect(idsOf(group('new', null, [0]), group('a', 'Ann', [0.9]), group('b', 'Ann', [-0.92]))).toEqual(['a']);
});

it('takes two faces in one picture for two people, unless they are very alike', () => {
  const photo = [{ assetId: 'photo' }];
  const own = group('new', null, [0], photo);
  expect([idsOf(own, group('a', null, [1], photo)), idsOf(own, group('a', null, [0.2], photo))]).toEqual([[], ['a']]);
});

it('takes two faces of a video to be in one picture only if they are seen together', () => {
  const seen = (start, end) => [{ assetId: 'video', spans: [{ start, end }] }];
  const own = group('new', null, [0], seen(0, 4));
  expect(idsOf(own, group('a', null, [1], seen(2, 6)))).toEqual([]);
  expect(idsOf(own, group('a', null, [1], seen(4, 6)))).toEqual(['a']);
});
