import { fc } from '../../../../test/support/properties.js';
import { chooseJobs } from './choose-jobs.js';

const member = (name, count, { priority = 1, ...more } = {}) => ({
  held: 0,
  hasExpress: false,
  servedAt: 0,
  waiting: Array.from({ length: count }, (_, id) => ({ name, id, priority })),
  ...more,
});
const tenant = (members, more = {}) => {
  const held = members.reduce((sum, one) => sum + one.held, 0);
  return { held, inSlots: held, hasExpressInSlot: false, servedAt: 0, members, ...more };
};
const choose = (tenants, room) =>
  chooseJobs(tenants, { spare: 2, spareUsed: 0, ...room })
    .map(({ job, isExpress, isSpare }) => `${job.name}${isExpress ? '!' : ''}${isSpare ? '+' : ''}`)
    .join(' ');

it("keeps within the slots, the spare and each tenant's limit, keeps each member's order, and wastes no slot", () => {
  const one = fc.record({ held: fc.nat(3), servedAt: fc.nat(9), count: fc.nat(6), priority: fc.nat(2) });
  const capacity = fc.record({
    free: fc.integer({ min: -3, max: 12 }),
    tenantLimit: fc.integer({ min: 1, max: 6 }),
    spare: fc.constant(2),
    spareUsed: fc.nat(2),
  });
  fc.assert(
    fc.property(fc.array(fc.array(one, { maxLength: 3 }), { maxLength: 4 }), capacity, (given, room) => {
      const tenants = given.map((members) => tenant(members.map(({ count, ...rest }) => member('', count, rest))));
      const chosen = chooseJobs(tenants, room);
      const inSlots = chosen.filter(({ isSpare }) => !isSpare);
      expect(inSlots.length).toBeLessThanOrEqual(Math.max(0, room.free));
      expect(chosen.length - inSlots.length).toBeLessThanOrEqual(2 - room.spareUsed);
      for (const { members, held } of tenants) {
        const choices = members.map(({ waiting }) => chosen.filter(({ job }) => waiting.includes(job)));
        for (const [index, own] of choices.entries()) {
          expect(own.map(({ job }) => job)).toEqual(members[index].waiting.slice(0, own.length));
          expect(own.slice(members[index].held > 0 ? 0 : 1).some(({ isSpare }) => isSpare)).toBe(false);
        }
        const slots = choices.flat().filter(({ isSpare }) => !isSpare);
        const limit = room.tenantLimit + Number(slots.some(({ isExpress }) => isExpress));
        if (slots.length > 0) expect(held + slots.length).toBeLessThanOrEqual(limit);
        const wantsMore = members.some(({ waiting }, index) => waiting.length > choices[index].length);
        if (wantsMore && inSlots.length < room.free)
          expect(held + slots.length).toBeGreaterThanOrEqual(room.tenantLimit);
      }
    }),
  );
});

it('takes turns on a single slot, by tenant and then by member, however long one backlog is', () => {
  const tenants = [tenant([member('a', 1000), member('b', 2)]), tenant([member('c', 3)])];
  const order = Array.from({ length: 8 }, (_, now) => {
    const [{ job }] = chooseJobs(tenants, { free: 1, tenantLimit: 1, spare: 0, spareUsed: 0 });
    const served = tenants.find(({ members }) => members.some(({ waiting }) => waiting[0] === job));
    const own = served.members.find(({ waiting }) => waiting[0] === job);
    served.servedAt = own.servedAt = now + 1;
    return own.waiting.shift().name;
  });
  expect(order.join('')).toBe('acbcacba');
});

it("lets an interactive job past its own tenant's limit", () => {
  const importing = member('a', 5, { held: 3 });
  importing.waiting[0].priority = 0;
  expect(choose([tenant([importing])], { free: 1, tenantLimit: 3 })).toBe('a!');
});

it('starts one job of another member and one of another tenant, while a long job fills the only slot', () => {
  const flooding = tenant([member('a', 31, { held: 1, priority: 0 }), member('b', 2), member('c', 1)]);
  expect(choose([flooding], { free: 0, tenantLimit: 1 })).toBe('b+');
  expect(choose([flooding, tenant([member('d', 2)])], { free: 0, tenantLimit: 1, spareUsed: 1 })).toBe('d+');
});

it("runs background work after all that its tenant's members have asked for, and never as spare", () => {
  const members = [member('x', 2, { priority: 2 }), member('a', 2, { servedAt: 5 })];
  expect(choose([tenant(members)], { free: 3, tenantLimit: 3 })).toBe('a a x');
  expect(choose([tenant([members[0]])], { free: 0, tenantLimit: 3 })).toBe('');
});
