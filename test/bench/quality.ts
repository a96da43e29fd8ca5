import type { Stack } from '../support/stack.js';
import { needSamples, withBaseline, withStack } from './measure.js';
import { withAllModels } from './photos.js';
import { measureCaptions } from './quality/captions.js';
import { measureDuplicates } from './quality/duplicates.js';
import { measureNotes, measurePassageSearch } from './quality/passage-search.js';
import { measurePeople } from './quality/people.js';
import { measurePicturesByName, measurePicturesBySentence } from './quality/picture-search.js';
import { measureSamples } from './quality/samples.js';

const parts = {
  samples: measureSamples,
  captions: measureCaptions,
  names: measurePicturesByName,
  sentences: measurePicturesBySentence,
  notes: measureNotes,
  passages: measurePassageSearch,
  people: measurePeople,
  duplicates: measureDuplicates,
};
const choices = [...Object.keys(parts), 'baseline'];

async function measure(stack: Stack, names: string[]) {
  const results: Record<string, number> = {};
  for (const name of names) {
    const figures = await parts[name](stack);
    console.error(figures);
    Object.assign(results, figures);
  }
  return results;
}

/** How right the models' results are, through the API. With `baseline`, the parts also run on the latest release. */
export async function run({ only = choices }: { only?: string[] }) {
  const names = only.filter((name) => name !== 'baseline');
  if (names.length === 0 || names.some((name) => !choices.includes(name)))
    throw new Error(
      `--only takes parts from ${Object.keys(parts).join(', ')}, and perhaps baseline, got ${only.join()}`,
    );
  needSamples();
  const env = await withAllModels();
  const measureAll = (stack: Stack) => measure(stack, names);
  const main = await withStack(measureAll, env);
  const baseline = only.includes('baseline') ? await withBaseline(measureAll, env) : {};
  const prefixed = Object.entries(baseline).map(([name, value]) => [`baseline.${name}`, value] as const);
  const all = [...Object.entries(main), ...prefixed];
  const isCount = ([name]: readonly [string, number]) => /Count$|^known|[gG]roups$|^copies$/.test(name);
  return {
    figures: Object.fromEntries(all.filter(isCount)),
    ratios: Object.fromEntries(all.filter((entry) => !isCount(entry))),
  };
}
