import type { Stack } from '../../support/stack.js';
import { mean } from '../measure.js';
import { dataSet } from './data.js';
import { inOrder, Library } from './library.js';
import { notes } from './notes.js';

const noteQuestions = notes.flatMap(([, ...queries], answer) => queries.map((query) => ({ query, answer })));

/** Everyday notes, each sought by a few words in another language. */
export async function measureNotes(stack: Stack) {
  const library = await Library.of(
    stack,
    notes.map(([note]) => Buffer.from(note)),
  );
  return { noteFound: await library.found(noteQuestions), noteAbsent: await library.absentWithout(noteQuestions) };
}

/** XQuAD's 240 paragraphs, each sought by its first question: in English among German, Spanish or Russian ones, and the reverse. */
export async function measurePassageSearch(stack: Stack) {
  const set = dataSet('xquad');
  if (!set) return {};
  const paragraphsIn = (language: string): { text: string; question: string; article: number }[] =>
    JSON.parse(set.read(`xquad.${language}.json`).toString()).data.flatMap(({ paragraphs }, article) =>
      paragraphs.map(({ context, qas }) => ({ text: context, question: qas[0].question, article })),
    );
  const articles = paragraphsIn('en').map(({ article }) => article);
  const sameArticle = (answer: number) => [...articles.keys()].filter((at) => articles[at] === articles[answer]);

  const others = ['de', 'es', 'ru'];
  const first: Record<string, number> = {};
  const found: number[] = [];
  const sameKind: number[] = [];
  const offTopic: number[] = [];
  for (const texts of ['en', ...others]) {
    const library = await Library.of(
      stack,
      paragraphsIn(texts).map(({ text }) => Buffer.from(text)),
    );
    for (const language of texts === 'en' ? others : ['en']) {
      const questions = inOrder(paragraphsIn(language).map(({ question }) => question));
      // The calibration was fitted on the questions of the other articles.
      const heldOut = questions.filter(({ answer }) => articles[answer] % 2 === 1);
      first[`passageFirst.${language}>${texts}`] = await library.first(heldOut, { threshold: 0 });
      found.push(await library.found(heldOut));
      sameKind.push(await library.absentWithout(heldOut, sameArticle));
    }
    offTopic.push(await library.absent(noteQuestions.map(({ query }) => query)));
  }
  return {
    ...first,
    passageAcrossLanguages: mean(Object.values(first)),
    passageFound: mean(found),
    'passageAbsent.offTopic': mean(offTopic),
    'passageAbsent.sameKind': mean(sameKind),
  };
}
