import { textOf } from '../../../../../test/support/dialects.js';
import { fc } from '../../../../../test/support/properties.js';
import { conditionOf } from './conditions.js';
import { parseExpression } from './expression.js';

/** For a file that has these tags. */
function holds({ is, of, value }, tags) {
  if (is === 'term') return tags.includes(value);
  return is === 'not' ? !holds(of, tags) : of[is === 'all' ? 'every' : 'some']((part) => holds(part, tags));
}

const files = ['', 'a', 'b', 'ab', 'c', 'ac', 'bc', 'abc'];
const matched = (text) => files.filter((tags) => holds(parseExpression(text), [...tags])).join(' ');

it.each([
  ['a b', 'a b ab ac bc abc'],
  ['a OR b AND c', 'a ab ac bc abc'],
  ['(a || b) && !c', 'a b ab'],
  ['a -b', 'a ac'],
  ['a NOT b', 'a ac'],
  ['+a b', 'a ab ac abc'],
  ['tags:(a AND "b")', 'ab abc'],
])('reads %s', (text, tags) => expect(matched(text)).toBe(tags));

it('means what any expression in brackets means', () => {
  const { tree } = fc.letrec((again) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', 'c').map((tag) => [`tags=${tag}`, (tags) => tags.includes(tag)]),
      again('tree').map(([text, test]) => [`(NOT ${text})`, (tags) => !test(tags)]),
      fc
        .tuple(again('tree'), fc.constantFrom('AND', 'OR'), again('tree'))
        .map(([[left, a], word, [right, b]]) => [
          `(${left} ${word} ${right})`,
          (tags) => (word === 'AND' ? a(tags) && b(tags) : a(tags) || b(tags)),
        ]),
    ),
  }));
  fc.assert(fc.property(tree, ([text, test]) => expect(matched(text)).toBe(files.filter(test).join(' '))));
});

it('makes a condition of any text, or refuses it, and keeps its words out of the SQL', () => {
  const pieces = "( ) [ ] \" * \\ - + AND OR TO tags: bytes> created_at: context.x= format: 1d 5 evil' evil'".split(
    ' ',
  );
  let read = 0;
  fc.assert(
    fc.property(textOf([...pieces, ' ', ' ']), (text) => {
      try {
        expect(conditionOf(parseExpression(text), 0).compile([])).not.toContain('evil');
        read++;
      } catch (error) {
        if (error.status !== 400) throw error;
      }
    }),
    { numRuns: 3000 },
  );
  expect(read).toBeGreaterThan(300);
});

it.each(['('.repeat(21), 'a '.repeat(201)])('has limits', (text) =>
  expect(() => parseExpression(text)).toThrow(/limit/),
);
