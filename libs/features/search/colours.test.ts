import { colorsNamed } from 'culori';
import { colourWords } from './colour-words.js';
import { colourCellsNear } from './colours.js';

const finds = (colour, hex) => colourCellsNear(colour).includes(parseInt(hex[1] + hex[3] + hex[5], 16));

const skies = ['#6fa8dc', '#87ceeb', '#a0d8ef', '#7ec8e3', '#3a75c4'];
const lawns = ['#4c8c2b', '#7cb342', '#567d46', '#2e8b57', '#2f4a1e'];

it.each([
  ['turquoise', ['#129ca5', '#30d5c8', '#5fb8b0', '#06c2ac'], [...skies, ...lawns]],
  ['teal', ['#129ca5', '#1f5f63'], [...skies, ...lawns]],
  ['blue', [...skies, '#14284b'], ['#30d5c8', '#7e1e9c']],
  ['green', lawns, ['#129ca5', '#ecd93c']],
  ['brown', ['#653700', '#8b6b4a', '#4a3222'], ['#c0282d', '#f97306']],
  ['orange', ['#f97306', '#d9731f'], ['#8b6b4a', '#ecd93c']],
  ['pink', ['#ff81c0', '#e0559a', '#f4c2d0'], ['#b23a2e', '#f4f4f6']],
  ['lavender', ['#c79fef', '#9683bf'], ['#f4f4f6', ...skies]],
  ['beige', ['#e6daa6', '#d2bfa0'], ['#f4f4f6', '#ecd93c']],
  ['plum', ['#580f41'], ['#f4b0e0']],
  ['Gray', ['#707274', '#b8b8b8'], ['#101014', '#f4f4f6']],
  ['darkgrey', ['#363737'], ['#c0c0c0']],
])('takes %s for what people call so', (word, meant, others) => {
  expect([...meant, ...others].filter((hex) => finds(word, hex))).toEqual(meant);
});

it("finds CSS's own value of each word", () => {
  const hexOf = (word) => `#${colorsNamed[word].toString(16).padStart(6, '0')}`;
  expect([...colourWords.keys()].filter((word) => !finds(word, hexOf(word)))).toEqual([]);
});
