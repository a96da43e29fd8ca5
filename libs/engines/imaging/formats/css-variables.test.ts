import { BadInput } from '#platform';
import { fc } from '../../../../test/support/properties.js';
import { ambiguousVariable, withoutVariables } from './css-variables.js';

it.each([
  ['<g style="--a: red"><b fill="var(--a)"/>', 'fill="red"'],
  [':root{--a:var(--b);--b:rgb(1,2,3)} b{fill:var(--a, blue)}', 'fill:rgb(1,2,3)'],
  ['b{fill:var(--none, var(--other, rgb(1, 2, 3)))}', 'fill:rgb(1, 2, 3)'],
  ['@media (prefers-color-scheme: dark){:root{--a:white}} :root{--a:black} b{fill:var(--a)}', 'fill:black'],
])('resolves %s', (svg, expected) =>
  expect([withoutVariables(svg), ambiguousVariable(svg)]).toEqual([expect.stringContaining(expected), undefined]),
);

it('names a variable that has two values', () => expect(ambiguousVariable('.a{--c:red}.b{--c:blue}')).toBe('--c'));

it('refuses variables that multiply', () =>
  expect(() => withoutVariables(`:root{--a:${'var(--a) '.repeat(50)}}`)).toThrow(BadInput));

it('never adds markup', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('--a:', 'var(--a)', 'var(--a,', ')', ';', '<', '"', 'x') }),
      (svg) => {
        expect(withoutVariables(svg).replace(/[^<"]/g, '').length).toBeLessThanOrEqual(
          svg.replace(/[^<"]/g, '').length,
        );
      },
    ),
  ));
