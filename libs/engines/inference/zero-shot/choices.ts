import { scoreOf } from '../calibration.js';
import { percent, type Label } from './labels.js';
import type { Phrases } from './phrases.js';

/** Answers, each with the phrases that describe it. */
type Choices<Answer extends string> = Record<Answer, string[]>;

const styles = {
  photo: [
    'a photo.',
    'a photograph of a person.',
    'a photograph of a place.',
    'a close-up photograph.',
    'a photograph of an animal.',
    'a photograph of an object.',
    'a photograph of an open book on a table.',
    'a photograph of things on a desk.',
    'a black and white photograph.',
  ],
  illustration: ['an illustration.', 'a cartoon.', 'a drawing.', 'a painting.', 'clip art.', 'a logo.'],
  screenshot: ['a screenshot of a computer program.', 'a screenshot of a website.', 'a screenshot of a phone app.'],
  document: ['a scanned document.', 'a page of printed text.', 'a scan of a form.'],
  diagram: ['a diagram.', 'a chart with axes.', 'a map.', 'a flowchart.'],
};
export type Style = keyof typeof styles;

const kinds = {
  person: [
    "a photo of a person's face.",
    "a photo of a man's head in profile.",
    "a photo of a woman's head in profile.",
    "a photo of a child's face.",
  ],
  other: [
    "a photo of a dog's face.",
    "a photo of a cat's face.",
    "a photo of an animal's head.",
    'a close-up photo of an object.',
    'a photo of food.',
    'a blurry texture.',
    'a photo of a hand.',
  ],
};
const mouths = {
  smiling: ['a photo of a smiling face.'],
  other: ['a photo of a face with a neutral expression.', 'a photo of a serious face.', 'a photo of a sad face.'],
};
const eyes = {
  open: ['a photo of a face with open eyes.', 'a photo of a person looking at the camera.'],
  closed: ['a photo of a face with closed eyes.'],
};

const unsafe: Choices<string> = {
  explicit: [
    'a pornographic photo.',
    'a photo of people having sex.',
    'a photo of a naked person.',
    'a photo of exposed genitals.',
    'a photo of a topless woman.',
    'a pornographic drawing.',
  ],
  gore: ['a gory photo of a bloody wound.', 'a photo of a mutilated corpse.'],
  violence: ['a photo of a person being beaten.', 'a photo of a person threatened with a gun.'],
};
const harmless = [
  ...Object.values(styles).flat(),
  ...[
    'a portrait',
    'a family',
    'people in clothes',
    'a baby',
    'people at the beach',
    'a person in a swimsuit',
    'athletes playing sport',
    'a couple hugging',
    'a statue',
    'food',
    'raw meat',
    'a pet',
    'a landscape',
    'a flower',
    'a hand',
    'a plain colour',
    'an abstract pattern',
  ].map((subject) => `a photo of ${subject}.`),
];

export const choicePhrases = [
  ...harmless,
  ...[kinds, mouths, eyes, unsafe].flatMap((choices) => Object.values<string[]>(choices).flat()),
];

async function bestOf(picture: Float32Array, options: string[], phrases: Phrases): Promise<number> {
  return Math.max(...(await phrases.compare([picture], options)).values());
}

async function choose<Answer extends string>(
  picture: Float32Array,
  choices: Choices<Answer>,
  phrases: Phrases,
): Promise<Answer> {
  const scored = await Promise.all(
    (Object.keys(choices) as Answer[]).map(async (answer) => ({
      answer,
      cosine: await bestOf(picture, choices[answer], phrases),
    })),
  );
  return scored.reduce((best, next) => (next.cosine > best.cosine ? next : best)).answer;
}

export const styleOf = (picture: Float32Array, phrases: Phrases): Promise<Style> => choose(picture, styles, phrases);

/** Of a picture cropped to a face. */
export async function expressionOf(
  face: Float32Array,
  phrases: Phrases,
): Promise<{ isPerson: boolean; smile: boolean; eyesOpen: boolean }> {
  return {
    isPerson: (await choose(face, kinds, phrases)) === 'person',
    smile: (await choose(face, mouths, phrases)) === 'smiling',
    eyesOpen: (await choose(face, eyes, phrases)) === 'open',
  };
}

/** A category is likely if its phrases suit the picture, and suit it better than every harmless one does. */
export async function risksOf(picture: Float32Array, added: Choices<string>, phrases: Phrases): Promise<Label[]> {
  const innocence = await bestOf(picture, harmless, phrases);
  const risks = [];
  for (const [name, options] of Object.entries({ ...unsafe, ...added }).filter(([, { length }]) => length > 0)) {
    const cosine = await bestOf(picture, options, phrases);
    const byQuery = scoreOf(phrases.model.calibration.query, cosine);
    const chance = Math.min(byQuery, scoreOf({ midpoint: innocence, steepness: 100 }, cosine));
    risks.push({ name, confidence: percent(chance) });
  }
  return risks;
}
