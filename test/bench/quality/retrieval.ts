import pLimit from 'p-limit';
import type { Client } from '../../support/client.js';
import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';
import { dataSet, evenly, imageNet } from './data.js';

/** Uploads under names that say nothing, and gives the share of some queries that find their own file first. */
async function libraryOf(tenant: Client, files: Buffer[]) {
  const ids = await pLimit(4).map(files, async (file) => (await tenant.upload(file, { name: '_' })).id);
  const firstFor = async (query: string) =>
    (await tenant.post('/v1/search?limit=1', { query, mode: 'ai', threshold: 0 })).body.results[0]?.id;
  return async (queries: string[]) =>
    mean(await pLimit(2).map(queries, async (query, at) => Number((await firstFor(query)) === ids[at])));
}

/** 300 ImageNet pictures, each sought by the name of its class in seven languages. */
export async function measurePictureSearch(stack: Stack) {
  const [classes, babel] = [imageNet(), dataSet('Babel-ImageNet')];
  if (!classes || !babel) return {};
  const all = JSON.parse(babel.read('data/babel_imagenet.json').toString());
  const languages = ['EN', 'DE', 'ES', 'FR', 'IT', 'RU', 'JA'];
  const chosen = evenly(
    [...classes.keys()].filter((at) => languages.every((language) => all[language][0].includes(at))),
    300,
  );
  const firstRate = await libraryOf(
    await stack.tenant(),
    chosen.map((at) => classes[at]()),
  );
  const rates: Record<string, number> = {};
  for (const language of languages) {
    const [numbers, names] = all[language];
    rates[`pictureFirst.${language.toLowerCase()}`] = await firstRate(chosen.map((at) => names[numbers.indexOf(at)]));
  }
  const [english, ...others] = Object.values(rates);
  return { ...rates, otherLanguages: mean(others) / english };
}

/** XQuAD's 240 paragraphs, each sought by its first question: in English among German, Spanish or Russian ones, and the reverse. */
export async function measurePassageSearch(stack: Stack) {
  const set = dataSet('xquad');
  if (!set) return {};
  const paragraphsIn = (language: string) =>
    JSON.parse(set.read(`xquad.${language}.json`).toString()).data.flatMap(({ paragraphs }) => paragraphs);
  const others = ['de', 'es', 'ru'];
  const rates: Record<string, number> = {};
  for (const texts of ['en', ...others]) {
    const firstRate = await libraryOf(
      await stack.tenant(),
      paragraphsIn(texts).map(({ context }) => Buffer.from(context)),
    );
    for (const questions of texts === 'en' ? others : ['en'])
      rates[`passageFirst.${questions}>${texts}`] = await firstRate(
        paragraphsIn(questions).map(({ qas }) => qas[0].question),
      );
  }
  return { ...rates, passageAcrossLanguages: mean(Object.values(rates)) };
}
