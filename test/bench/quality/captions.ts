import pLimit from 'p-limit';
import { sample } from '../../support/samples.js';
import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';
import { imageNet } from './data.js';
import { pictures } from './samples.js';

/** Model-labelled, from the names of every twelfth ImageNet class: the words that would name its subject. */
const subjects =
  `fish bird|finch owl turtle|tortoise|terrapin lizard|dragon|iguana snake spider peacock|bird toucan|bird
  anemone crab egret|heron|bird pelican|bird dog|puppy|spaniel dog|puppy|hound dog|puppy|terrier|bull dog|puppy|terrier dog|puppy
  dog|puppy|spaniel dog|puppy dog|puppy dog|puppy dog|puppy|corgi hyena leopard beetle|insect|bug cricket|grasshopper|insect|bug
  butterfly marmot|groundhog|rodent ram|sheep otter baboon|monkey lemur|indri|monkey fish vehicle|boat|car|truck|tank banjo
  bassoon|instrument bicycle|bike|tandem bow|archer cab|taxi|car atm|machine chest|box|trunk mug|cup cradle|crib|bassinet phone
  rig|platform boa|feather bed gondola|boat hamper|basket hook rickshaw|cart|carriage library|book bag cabinet|medicine
  home|house|trailer tent ocarina|instrument|flute brush pedestal|statue|column bottle|pill camera missile|rocket|projectile
  barrel ball ship|boat|schooner shovel dispenser|soap spindle|yarn|spinning strainer|colander|sieve mop|swab ball truck
  tub bridge|viaduct tower fence guacamole|dip cabbage apple chocolate cliff field|flower mushroom|fung`.split(/\s+/);

const otherWords = {
  dog: 'dog|puppy|beagle',
  cat: 'cat|kitten',
  vehicle: 'car|vehicle|truck|wheel|tire',
  airplane: 'plane|jet',
  sea: 'sea|ocean|water',
  rooftop: 'roof',
  notebook: 'notebook|journal',
  'tokyo tower': 'tower',
  'rock formation': 'rock',
  handwriting: 'handwrit|writ',
};

/** A list of its own, and wider than what the product removes. */
const filler = /\b(this|the) (image|picture|photo)|\b(we|i|you) can see|\b(a )?few (things|objects)|\balt text/i;

export async function measureCaptions(stack: Stack) {
  const [tenant, classes] = [await stack.tenant(), imageNet()];
  const cases = [
    ...Object.entries(pictures).map(([path, [subject]]) => ({
      bytes: sample(path),
      words: otherWords[subject] ?? subject,
    })),
    ...(classes ? subjects.map((words, at) => ({ bytes: classes[12 * at](), words })) : []),
  ];
  const captions = await pLimit(4).map(cases, async ({ bytes, words }) => {
    const { summary } = await tenant.store(bytes, { config: { auto_summarize: true } });
    const named = new RegExp(`\\b\\w*(${words})(s|es|ed|ten|ing|i|us|top|ops|y)?\\b`, 'i').test(summary);
    if (!named) console.error(`Not ${words}: ${summary}`);
    return { named, filler: filler.test(summary) };
  });
  return {
    captionCount: captions.length,
    captionSubject: mean(captions.map(({ named }) => Number(named))),
    'captionSubject.samples': mean(captions.slice(0, Object.keys(pictures).length).map(({ named }) => Number(named))),
    captionFiller: mean(captions.map(({ filler }) => Number(filler))),
  };
}
