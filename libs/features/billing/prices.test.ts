import { fc } from '../../../test/support/properties.js';
import { formatCost, microDollars, priceList } from './prices.js';

it('writes any amount with four decimals, to the nearest', () => {
  expect([0, 49, 50, 1000, 12_345_678].map(formatCost)).toEqual([
    '$0.0000',
    '$0.0000',
    '$0.0001',
    '$0.0010',
    '$12.3457',
  ]);
  fc.assert(fc.property(fc.nat(), (micro) => Math.abs(Number(formatCost(micro).slice(1)) * 1e6 - micro) <= 50.001));
});

it("takes the deployment's prices, and refuses one for an unknown type", () => {
  expect(microDollars(priceList({ render: 0.002 }), 'render', 3)).toBe(6000);
  expect(() => priceList({ rendr: 1 })).toThrow(/rendr/);
});
