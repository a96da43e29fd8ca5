export { InferenceModels } from './inference-models.js';
export { ImageTextEncoder } from './image-text-encoder.js';
export { transcribe } from './speech/transcribe.js';
export { precisionFor } from './precision.js';
export { captionPrompt, Summarizer, summaryPrompt, withSpeech, type Summary } from './summaries/summarizer.js';
export { LoadedModels } from './loaded-models.js';
