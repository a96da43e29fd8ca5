import { gunzipSync } from 'node:zlib';
import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';
import { dataSet, evenly, imageNet } from './data.js';
import { inOrder, Library, type Question } from './library.js';

const nameLanguages = ['en', 'de', 'es', 'fr', 'it', 'ru', 'ja'];

/** 300 of the ImageNet classes that have a name in each of the languages. */
function namedClasses() {
  const babel = dataSet('Babel-ImageNet');
  if (!babel) return;
  const all = JSON.parse(babel.read('data/babel_imagenet.json').toString());
  const nameOf = (at: number, language: string): string | undefined => {
    const [numbers, names] = all[language.toUpperCase()];
    return names[numbers.indexOf(at)];
  };
  const named = all.EN[0].filter((at) => nameLanguages.every((language) => nameOf(at, language)));
  return { chosen: evenly<number>(named, 300), nameOf };
}

/** 300 ImageNet pictures, each sought by the name of its class in seven languages. */
export async function measurePicturesByName(stack: Stack) {
  const pictures = imageNet();
  const classes = namedClasses();
  if (!pictures || !classes) return {};
  const library = await Library.of(
    stack,
    classes.chosen.map((at) => pictures[at]()),
  );
  const namesIn = (language: string) => inOrder(classes.chosen.map((at) => classes.nameOf(at, language)));
  const ranked: Record<string, number> = {};
  const shown: Record<string, number> = {};
  for (const language of nameLanguages) {
    ranked[`pictureFirst.${language}`] = await library.first(namesIn(language), { threshold: 0 });
    shown[`pictureFirstShown.${language}`] = await library.first(namesIn(language));
  }
  const [english, ...others] = Object.values(ranked);
  return {
    ...ranked,
    ...shown,
    otherLanguages: mean(others) / english,
    'pictureAbsent.sameKind': await library.absentWithout(namesIn('en')),
  };
}

/** ImageNet's animals but for dogs, its foods and its fungi. Flickr8k shows people and dogs, and seldom any of these. */
const isFarFromFlickr = (at: number) => at < 151 || (at > 268 && at < 398) || (at > 923 && at < 970) || at > 984;

/** Two sets of captions of Flickr30k's test pictures, by language. Each has its own English to be compared with. */
function captionSets() {
  const multi30k = dataSet('multi30k');
  const babel = dataSet('Babel-ImageNet');
  if (!multi30k || !babel) return;
  const translatedTo = (language: string) =>
    gunzipSync(multi30k.read(`data/task1/raw/test_2016_flickr.${language}.gz`))
      .toString()
      .split('\n');
  const xFlickr = JSON.parse(babel.read('data/xflickrco.json').toString());
  // The Japanese captions hold the numbers of their annotations in ASCII digits, and real numbers in wide ones.
  const writtenIn = (language: string) =>
    xFlickr.captions[language].map(([caption]) => (language === 'ja' ? caption.replace(/\d/g, '') : caption));
  return [
    {
      name: 'translated',
      pictures: multi30k.read('data/task1/image_splits/test_2016_flickr.txt').toString().split('\n'),
      languages: ['de', 'fr', 'cs'],
      captionsIn: translatedTo,
    },
    {
      name: 'written',
      pictures: xFlickr.images as string[],
      languages: ['es', 'id', 'ja', 'ru', 'tr', 'zh'],
      captionsIn: writtenIn,
    },
  ];
}

/** 300 Flickr8k pictures. The 243 that are among Flickr30k's test pictures are sought by sentences in ten languages. */
export async function measurePicturesBySentence(stack: Stack) {
  const flickr = dataSet('flickr8k');
  const sets = captionSets();
  const classes = namedClasses();
  if (!flickr || !sets || !classes) return {};
  const inFlickr30k = (file: string) => file.replace(/_\w+/, '');
  const hasCaptions = (file: string) => sets.every(({ pictures }) => pictures.includes(inFlickr30k(file)));
  const sought = flickr.list().filter(hasCaptions);
  const others = flickr.list().filter((file) => !hasCaptions(file));
  const library = await Library.of(stack, [...sought, ...evenly(others, 300 - sought.length)].map(flickr.read));

  const rates: Record<string, number> = {};
  for (const { name, pictures, languages, captionsIn } of sets) {
    const questionsIn = (language: string): Question[] => {
      const captions = captionsIn(language);
      return inOrder(sought.map((file) => captions[pictures.indexOf(inFlickr30k(file))]));
    };
    const english = await library.first(questionsIn('en'));
    rates[`sentenceFirst.en.${name}`] = english;
    for (const language of languages) {
      const rate = await library.first(questionsIn(language));
      rates[`sentenceFirst.${language}`] = rate;
      rates[`sentenceOverEnglish.${language}`] = rate / english;
    }
  }

  const absent = classes.chosen.filter(isFarFromFlickr);
  const [, ...foreign] = nameLanguages;
  return {
    ...rates,
    sentenceCount: sought.length,
    absentNameCount: absent.length,
    'pictureAbsent.en': await library.absent(absent.map((at) => classes.nameOf(at, 'en'))),
    'pictureAbsent.otherLanguages': await library.absent(
      absent.map((at, turn) => classes.nameOf(at, foreign[turn % foreign.length])),
    ),
  };
}
