import { BadInput, TimedOut, Unavailable } from '#platform';
import { fc } from '../../../test/support/properties.js';
import { classifyFailure, maxTries } from './failure-policy.js';

it('waits out an outage for ever, never retries a refusal, retries a time-out once, and retries the rest a few times', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), fc.double({ min: 0, max: 1, noNaN: true }), (tries, random) => {
      expect(classifyFailure(new Unavailable('down'), tries, random).action).toBe('wait');
      expect(classifyFailure(new BadInput('bad'), tries, random).action).toBe('give-up');
      expect(classifyFailure(new TimedOut('slow'), tries, random).action).toBe(tries === 1 ? 'retry' : 'give-up');
      expect(classifyFailure(new Error('bug'), tries, random).action).toBe(tries < maxTries ? 'retry' : 'give-up');
    }),
  );
});
