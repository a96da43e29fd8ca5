const { default: Sequencer } = require('@jest/test-sequencer');

/** By name, since the first file installs the release and the last uninstalls it. */
module.exports = class extends Sequencer {
  sort(tests) {
    return tests.toSorted((a, b) => a.path.localeCompare(b.path));
  }
};
