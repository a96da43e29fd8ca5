// Encodes the phrases of labels, styles and moderation with each built-in picture model. Run it after changing any of them.
import { writeFileSync } from 'node:fs';
import { ImageTextEncoder } from '#inference';
import {
  builtInModels,
  choicePhrases,
  packPhrase,
  phraseFor,
  phraseTablePath,
  pictureModel,
  readVocabulary,
} from '#inference/models';
import { loadSettings, settingsSchema } from '#platform';

const settings = loadSettings(
  settingsSchema.pick({
    cache: true,
    models: true,
    device: true,
    inferenceBatch: true,
    inferencePrecision: true,
  }),
);
const phrases = [...new Set([...[...readVocabulary()].map(phraseFor), ...choicePhrases])];
const entries = [];
for (const { name } of builtInModels.filter(({ picture }) => picture)) {
  const model = pictureModel({}, name);
  const encoder = await ImageTextEncoder.forText(model, settings);
  entries.push(
    ...(await Promise.all(phrases.map(async (phrase) => packPhrase(model, phrase, await encoder.encode(phrase))))),
  );
  await encoder.close();
}
writeFileSync(phraseTablePath, Buffer.concat(entries));
