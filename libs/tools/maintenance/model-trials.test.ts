import { compareResults } from './model-trials.js';

const vector = (...values) => Float32Array.from(values);

it.each([
  [vector(1, 0.02), vector(2, 0), true],
  [vector(1, 1), vector(1, 0), false],
  [vector(NaN, 1), vector(1, 0), false],
  [vector(0, 0), vector(1, 0), false],
  ['', vector(1, 0), false],
  ['a man and a sign.', 'A man beside a white sign', true],
  ['!!!!', 'A man beside a white sign', false],
  ['a a a a', 'A man beside a white sign', false],
  ['', '', false],
])('finds that %s and %s agree: %s', (found, expected, agree) => {
  if (agree) expect(compareResults(found, expected)).toMatch(/CPU/);
  else expect(() => compareResults(found, expected)).toThrow(/CPU/);
});
