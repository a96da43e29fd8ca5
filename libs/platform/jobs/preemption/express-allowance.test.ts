import { ExpressAllowance } from './express-allowance.js';

it("lets an import's first jobs pause others, and then none until it has ended", () => {
  const allowance = new ExpressAllowance();
  const granted = Array.from({ length: 200 }, (_, job) => allowance.take('importer', 50 * job));
  expect([granted.indexOf(false), granted.lastIndexOf(true)]).toEqual([12, 11]);
  expect([allowance.take('another', 10_000), allowance.take('importer', 11_000)]).toEqual([true, true]);
});
