import { fc } from '../../../../test/support/properties.js';
import { parseQuery } from './query.js';

const shown = ({ text, isPhrase }) => (isPhrase ? `<${text}>` : text);

function treeOf(given) {
  const { clauses, excluded } = parseQuery(given);
  return [
    ...clauses.map((clause) => clause.map(shown).join('|')),
    ...excluded.map((operand) => `!${shown(operand)}`),
  ].join(' ');
}

it.each([
  ['dog -woman', 'dog !woman'],
  ['red dog OR cat OR "tabby kitten"', 'red dog|cat|<tabby kitten>'],
  ['dog or cat', 'dog or cat'],
  ['OR gate', 'OR gate'],
  ['dog OR -cat', 'dog !cat'],
  ['wi-fi x-ray', 'wi-fi x-ray'],
  ['-"red  pepper" “hot soup”', '<hot soup> !<red pepper>'],
  ['„rote Paprika“', '<rote Paprika>'],
  ['27" monitor 32" screen', '27 monitor 32 screen'],
  ['"never closed', 'never closed'],
  ['report - the final', 'report final'],
  ['"the"', '<the>'],
  ['the', 'the'],
  ['--force', '--force'],
  ['.*', '.*'],
])('reads %s as %s', (given, tree) => expect(treeOf(given)).toBe(tree));

it('gives a model the words without the operators', () =>
  expect(parseQuery('a "red pepper" on the table -knife').text).toBe('a red pepper on the table'));

it('reads anything as a query with no empty clause, and loses no word', () => {
  const piece = fc.constantFrom('OR', '-', '"', '“', '”', ' ', ' ', 'dog', '東', '!', 'the');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { operands, clauses, excluded } = parseQuery(pieces.join(''));
      expect(clauses.filter((clause) => clause.length === 0 || clause.some(({ text }) => !text))).toEqual([]);
      const dogs = [...operands, ...excluded].flatMap(({ text }) => text.match(/dog/g) ?? []);
      expect(dogs).toEqual(pieces.filter((one) => one === 'dog'));
    }),
  );
});
