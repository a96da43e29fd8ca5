import type { Stack } from '../support/stack.js';
import { needSamples, withBaseline, withStack } from './measure.js';
import { withAllModels } from './photos.js';
import { measureCaptions } from './quality/captions.js';
import { measureDuplicates } from './quality/duplicates.js';
import { measurePeople } from './quality/people.js';
import { measurePassageSearch, measurePictureSearch } from './quality/retrieval.js';
import { measureSamples } from './quality/samples.js';

const parts = [
  measureSamples,
  measureCaptions,
  measurePictureSearch,
  measurePassageSearch,
  measurePeople,
  measureDuplicates,
];

async function measureAll(stack: Stack) {
  const results: Record<string, number> = {};
  for (const part of parts) {
    const figures = await part(stack);
    console.error(figures);
    Object.assign(results, figures);
  }
  return results;
}

/** How right the models' results are, through the API. */
export async function run() {
  needSamples();
  const env = await withAllModels();
  const main = await withStack(measureAll, env);
  const baseline = await withBaseline(measureAll, env);
  const prefixed = Object.entries(baseline).map(([name, value]) => [`baseline.${name}`, value] as const);
  const all = [...Object.entries(main), ...prefixed];
  const isCount = ([name]: readonly [string, number]) => /Count$|^known|[gG]roups$|^copies$/.test(name);
  return {
    figures: Object.fromEntries(all.filter(isCount)),
    ratios: Object.fromEntries(all.filter((entry) => !isCount(entry))),
  };
}
