// The half of the engine that the API may import: what the models are, without the runtime that runs them.
export { cosineFor, scoreOf, type Calibration } from './calibration.js';
export { fetchModel, locateModel, type DownloadProgress } from './files/model-files.js';
export type { Model } from './model.js';
export {
  builtInModels,
  defaultPictureModel,
  passageModel,
  pictureModel,
  type EmbeddingModel,
  type PictureModel,
} from './embedding-models.js';
export { configuredModels, modelSettings } from './catalog.js';
export { dot, meanDirection } from './vectors.js';
export { overlapOf } from './faces/geometry.js';
export { choicePhrases, expressionOf, risksOf, styleOf } from './zero-shot/choices.js';
export { labelsOf, percent, phraseFor, readVocabulary, type Label } from './zero-shot/labels.js';
export { packPhrase, Phrases, phraseTablePath } from './zero-shot/phrases.js';
export { passagesOf } from './passages.js';
export { spokenPassagesOf } from './speech/spoken-passages.js';
