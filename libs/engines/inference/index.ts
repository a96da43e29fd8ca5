export { ImageTextEncoder } from './image-text-encoder.js';
export { InferenceModels } from './inference-models.js';
export { LoadedModels } from './loaded-models.js';
export { precisionFor } from './precision.js';
export { queryCalibrator, type QueryCalibrator } from './query-calibrator.js';
export { transcribe } from './speech/transcribe.js';
export { captionPrompt, Summarizer, summaryPrompt, withSpeech, type Summary } from './summaries/summarizer.js';
