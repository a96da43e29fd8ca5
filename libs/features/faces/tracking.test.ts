import { fc } from '../../../test/support/properties.js';
import { trackFaces } from './tracking.js';

/** Two faces are as alike as the cosine between their angles. */
const face = (angle, { left = 0, width = 0.1, ...more } = {}) => ({
  box: { left, top: 0, width, height: width },
  score: 0.9,
  yaw: 0,
  vector: Float32Array.of(Math.cos(angle), Math.sin(angle)),
  ...more,
});
const video = (frames, seconds = 2) =>
  frames.map((faces, at) => ({
    faces,
    time: (at + 0.5) * seconds,
    span: { start: at * seconds, end: (at + 1) * seconds },
    isPoster: at === 0,
  }));
const spansOf = (frames, seconds?) =>
  trackFaces(video(frames, seconds)).map(({ appearance }) => appearance.spans.map(({ start, end }) => [start, end]));

it('gives each person one face, whose spans hold just the frames that show them', () => {
  const people = [0, 1, 2, 3];
  fc.assert(
    fc.property(fc.array(fc.shuffledSubarray(people)), fc.constantFrom(2, 36), (cast, seconds) => {
      const faceOf = (person, place) => face((person * Math.PI) / 2, { left: place / 4, person });
      const frames = video(
        cast.map((present) => present.map(faceOf)),
        seconds,
      );
      const found = trackFaces(frames);
      expect(found.map(({ person }) => person).sort()).toEqual([...new Set(cast.flat())].sort());
      for (const { person, appearance } of found) {
        const covered = frames.map(({ time }) =>
          appearance.spans.some(({ start, end }) => start <= time && time < end),
        );
        expect(covered).toEqual(cast.map((present) => present.includes(person)));
      }
    }),
  );
});

it('keeps the largest view from the front with its time, and the box in the poster', () => {
  const views = [face(0, { width: 0.05 }), face(0, { width: 0.3, yaw: 60 }), face(0, { width: 0.14 })];
  expect(trackFaces(video(views.map((view) => [view])))).toMatchObject([
    { box: { width: 0.14 }, appearance: { time: 5, spans: [{ start: 0, end: 6 }], posterBox: { width: 0.05 } } },
  ]);
});

it('takes twins in one frame for two people', () => {
  expect(spansOf([[face(0), face(0.1, { left: 0.5 })]])).toHaveLength(2);
});

it('follows a head that turns where it is, but takes as weak a likeness elsewhere for someone else', () => {
  expect(spansOf([[face(0)], [face(1.15)]])).toEqual([[[0, 4]]]);
  expect(spansOf([[face(0)], [face(1.15, { left: 0.5 })]])).toEqual([[[0, 2]], [[2, 4]]]);
});

it('starts a span of a long video two seconds before the frame that shows the person', () => {
  expect(spansOf([[], [face(0)], [face(0)]], 36)).toEqual([[[52, 108]]]);
});

it('puts first who is seen most, and leaves out a face that cannot be recognized', () => {
  const passerBy = face(3, { width: 0.2 });
  expect(spansOf([[passerBy], [face(0)], [face(0)], [face(0, { vector: undefined })]])).toEqual([[[2, 6]], [[0, 2]]]);
});
