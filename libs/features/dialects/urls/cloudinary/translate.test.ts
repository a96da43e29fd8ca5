import { awkwardNumbers, fuzzUrls, passesIn, refusedIn, sizeIn } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { parseAddress } from './address.js';
import { infoOf, stepsOf } from './long-names.js';
import { translateCloudinary } from './translate.js';

const definitions = new Map([
  ['square', 'c_fill,ar_1:1'],
  ['thumb', 't_square/w_50'],
  ['loop', 't_loop'],
]);
const read = (steps, { type = 'image', file = 'a', facts = {} } = {}) =>
  translateCloudinary(parseAddress(`${type}/upload/${steps}/v1/${file}`), (name) => definitions.get(name), facts);

it.each(
  Object.entries({
    'w_100,h_100': '100x100',
    'w_0.5': '500x250',
    'w_1.0,h_1': '1000x1',
    'h_100,ar_3:1': '300x100',
    'c_fit,w_2000,h_2000': '2000x1000',
    'c_limit,w_2000,h_2000': '1000x500',
    'c_mfit,w_100,h_100': '1000x500',
    'c_fill,ar_1:1': '500x500',
    'c_fill,w_2000,h_2000': '2000x2000',
    'c_lfill,w_600,h_600': '600x500',
    'c_pad,w_100,h_100': '100x100',
    'c_lpad,ar_1:1': '1000x1000',
    'c_mpad,w_1200,h_100': '1200x500',
    'c_crop,w_200,h_900': '200x500',
    'c_crop,x_900,y_0,w_200,h_100': '100x100',
    'c_thumb,w_60,h_60,g_face': '60x60',
    'w_100/dpr_2.0': '200x100',
    'dpr_2/c_crop,w_100,h_100/w_50': '100x100',
    'w_auto:100:300': '300x150',
    'w_100/a_90/w_25': '25x50',
    'w_100/bo_5px_solid_red': '110x60',
    'w_50/l_logo': '100x50',
    'w_50/l_logo/fl_layer_apply,fl_no_overflow': '50x25',
    t_thumb: '50x50',
    't_thumb,w_20': '20x20',
  }),
)('makes a picture of 1000x500 with %s %s', (steps, size) => expect(sizeIn(read(steps))).toBe(size));

it('folds the usual chain into one pass', () =>
  expect(passesIn(read('c_crop,x_100,y_0,w_400,h_400/c_fill,w_100,h_50/f_auto/q_auto'))).toEqual([
    {
      region: { left: 100, top: 0, width: 400, height: 400 },
      resize: { width: 100, height: 100, fit: 'fill' },
      window: { left: 0, top: 25, width: 100, height: 50 },
    },
  ]));

it('keeps a face, and the top where there is none', () => {
  const faces = [{ left: 800, top: 100, width: 100, height: 100 }];
  expect(passesIn(read('c_crop,g_face,w_200,h_200'), { faces })[0].region).toMatchObject({ left: 750, top: 50 });
  expect(passesIn(read('c_crop,g_face,w_200,h_200'))[0].region).toMatchObject({ left: 400, top: 0 });
  expect(passesIn(read('c_thumb,g_face,w_20,h_20'), { faces })[0].region).toMatchObject({ left: 770, width: 160 });
});

it.each([
  ['f_auto,q_auto:eco,fl_progressive', { file: 'a.png' }, { fmt: 'auto', q: 'auto' }],
  ['q_80,pg_2,fl_attachment', { file: 'a.jpg' }, { fmt: 'jpeg', q: '80', page: '2', download: 'true' }],
  ['so_25p,du_1', { type: 'video', file: 'a.webm', facts: { duration: 8 } }, { fmt: 'webm', start: '2', end: '3' }],
  ['so_10/so_5', { type: 'video', file: 'a.mp4' }, { fmt: 'mp4', start: '15' }],
  ['du_10/so_50p,du_9', { type: 'video', file: 'a.mp4' }, { fmt: 'mp4', start: '5', end: '10' }],
  ['eo_9,du_2', { type: 'video', file: 'a.mp4' }, { fmt: 'mp4', start: '7', end: '9' }],
  ['f_auto', { type: 'video', file: 'a.m3u8' }, { fmt: 'm3u8' }],
  ['f_auto', { type: 'video', facts: { format: 'wav' } }, { fmt: 'mp3' }],
  ['w_9', { type: 'video', file: 'a.jpg', facts: { format: 'mp4', duration: 8 } }, { fmt: 'jpeg', time: '4' }],
  ['so_3', { type: 'video', file: 'a.jpg' }, { fmt: 'jpeg', time: '3' }],
  ['q_auto', { type: 'video', file: 'a.mp4', facts: { format: 'mp4' } }, { q: 'auto' }],
])('gives %s of %j our own parameters', (steps, options, pairs) =>
  expect(Object.fromEntries(read(steps, options).pairs)).toEqual(pairs),
);

it.each(
  Object.entries({
    'e_cartoonify/c_imagga_crop,w_1/fl_cutter': ['e_cartoonify', 'c_imagga_crop', 'fl_cutter'],
    'if_w_gt_100/w_50/if_end': ['if_'],
    '$w_100/w_$w': ['A variable ($)'],
    w_iw_div_2: ['w_iw_div_2'],
    'g_cat,c_fill,w_1': ['g_cat'],
    'l_text:Lobster_20:Hi': ['l_text:Lobster'],
    'l_fetch:aHR0cA': ['l_fetch'],
    f_jxl: ['f_jxl'],
    so_1: ['so_'],
    w_0: ['w_'],
    t_none: ['t_none'],
    t_loop: ['t_loop'],
    [Array(51).fill('w_9').join('/')]: 'The URL has more than the limit of 50 steps',
  }),
)('refuses %s by name', (steps, names) => expect(refusedIn(() => read(steps))).toEqual(names));

it.each([
  ['ac_mp3', 'a.mp4', ['ac_mp3']],
  ['sp_hd', 'a.mp4', ['sp_hd']],
  ['vs_10', 'a.mp4', ['vs_']],
  ['fl_animated', 'a.avif', ['fl_animated']],
])('refuses %s for the video %s', (steps, file, names) =>
  expect(refusedIn(() => read(steps, { type: 'video', file }))).toEqual(names),
);

it('reads a text that has a percent sign', () =>
  expect(JSON.stringify(passesIn(read('l_text:Arial_9:50%25%20caf%C3%A9')))).toContain('50% café'));

const values = {
  ...Object.fromEntries('w h x y z a r o q dpr pg ar'.split(' ').map((key) => [key, awkwardNumbers])),
  c: 'scale fit limit mfit fill lfill auto thumb crop pad lpad mpad __proto__'.split(' '),
  g: 'north south_east face faces:auto auto xy_center'.split(' '),
  e: 'blur:9 trim sepia pixelate:1 colorize hue:-100 multiply'.split(' '),
  l: ['logo', 'text:Arial_9:%25', 'text:', 'a:b'],
  fl: ['layer_apply', 'relative', 'attachment:%00'],
  b: ['red', 'rgb:0008'],
  bo: ['2px_solid_red', '0px_solid_'],
  t: ['thumb', 'square.loop'],
};
const parameter = fc.oneof(
  ...Object.entries(values).map(([key, own]) => fc.constantFrom(...own).map((value) => `${key}_${value}`)),
);
const sizing = fc.tuple(fc.constantFrom(...values.c), fc.constantFrom(1, 7, 300, 0.5)).map(([c, w]) => `c_${c},w_${w}`);
const step = fc.array(fc.oneof(parameter, sizing), { minLength: 1, maxLength: 3 }).map((parts) => parts.join());
const chain = fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => steps.join('/'));

it('gives any steps a size or a refusal', () =>
  fuzzUrls(
    fc.tuple(chain, fc.oneof(fc.constant(''), fc.constant(''), fc.string({ unit: 'binary', maxLength: 4 }))),
    (parts) => read(parts.join('')),
  ));

it('reads steps the same whatever the order of their parameters, with escaped commas, and from their long names', () => {
  const distinct = fc.uniqueArray(parameter, { selector: (text) => text.split('_')[0], minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(distinct, (parts) => {
      const outcome = (steps) => (refusedIn(() => passesIn(read(steps))) ? 'refused' : passesIn(read(steps)));
      const spellings = [parts.toReversed().join(), parts.join('%2C'), stepsOf(infoOf(parts.join()))];
      expect(spellings.map(outcome)).toEqual(Array(3).fill(outcome(parts.join())));
    }),
  );
});
