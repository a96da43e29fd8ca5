import { fc } from '../../../test/support/properties.js';
import { chooseJobs } from './choose-jobs.js';

const jobsOf = (tenant, count, priority = 1) => Array.from({ length: count }, (_, id) => ({ tenant, id, priority }));
const backlog = (waiting, more = {}) => ({ dispatched: 0, hasExpress: false, servedAt: 0, waiting, ...more });

it("keeps within the free slots and each tenant's limit, takes each tenant's jobs in order, and wastes no slot", () => {
  const tenant = fc.record({
    dispatched: fc.nat(6),
    hasExpress: fc.boolean(),
    servedAt: fc.nat(9),
    count: fc.nat(9),
    priority: fc.nat(2),
  });
  const capacity = fc.record({
    free: fc.integer({ min: -3, max: 12 }),
    freeExpress: fc.integer({ min: -1, max: 3 }),
    tenantLimit: fc.integer({ min: 1, max: 6 }),
  });
  fc.assert(
    fc.property(fc.array(tenant, { maxLength: 6 }), capacity, (given, { free, freeExpress, tenantLimit }) => {
      const tenants = given.map(({ count, priority, ...rest }, index) => backlog(jobsOf(index, count, priority), rest));
      const { express, ordinary } = chooseJobs(tenants, { free, freeExpress, tenantLimit });
      expect(ordinary.length).toBeLessThanOrEqual(Math.max(0, free));
      expect(express.length).toBeLessThanOrEqual(Math.max(0, freeExpress));
      const loads = tenants.map(({ dispatched, hasExpress, waiting }, index) => {
        const [first, rest] = [express, ordinary].map((jobs) => jobs.filter((job) => job.tenant === index));
        expect([...first, ...rest]).toEqual(waiting.slice(0, first.length + rest.length));
        expect(first.length).toBeLessThanOrEqual(Number(!hasExpress && waiting[0]?.priority === 0));
        const load = dispatched + rest.length;
        return {
          load,
          served: rest.length > 0,
          wantsMore: first.length + rest.length < waiting.length && load < tenantLimit,
        };
      });
      for (const { load } of loads.filter(({ served }) => served)) {
        expect(load).toBeLessThanOrEqual(tenantLimit);
        for (const other of loads.filter(({ wantsMore }) => wantsMore))
          expect(load).toBeLessThanOrEqual(other.load + 1);
      }
      if (ordinary.length < free) expect(loads.filter(({ wantsMore }) => wantsMore)).toEqual([]);
    }),
  );
});

it('takes turns on a single slot, however long one backlog is', () => {
  const tenants = [backlog(jobsOf('a', 1000)), backlog(jobsOf('b', 3)), backlog(jobsOf('c', 1))];
  const order = Array.from({ length: 8 }, (_, now) => {
    const [job] = chooseJobs(tenants, { free: 1, freeExpress: 1, tenantLimit: 1 }).ordinary;
    Object.assign(
      tenants.find(({ waiting }) => waiting[0] === job),
      { servedAt: now + 1 },
    ).waiting.shift();
    return job.tenant;
  });
  expect(order.join('')).toBe('abcababa');
});

it("sends an interactive job past a full queue and its own tenant's limit", () => {
  const [upload] = jobsOf('a', 1, 0);
  const importing = backlog([upload, ...jobsOf('a', 5)], { dispatched: 3 });
  expect(chooseJobs([importing], { free: 0, freeExpress: 4, tenantLimit: 3 })).toEqual({
    express: [upload],
    ordinary: [],
  });
});
