const { default: Sequencer } = require('@jest/test-sequencer');

/** Suites that start services of their own take longest, so they begin first, and short ones fill in at the end. */
const rank = ({ path }) =>
  [/\/(release|upgrade|images|clean-start)\.test/, /\/(faults|package|system)\//, /./].findIndex((pattern) =>
    pattern.test(path),
  );

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
};
