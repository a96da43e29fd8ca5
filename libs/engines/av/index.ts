export { findH264Encoder, type H264Encoder } from './encoders.js';
export { frameAt, framesAt, framesPerRun, soundOf, spansOf } from './extract.js';
export { mediaTypes } from './input.js';
export { ladderFor } from './ladder.js';
export { probeMedia, type Media, type VideoTrack } from './probe.js';
export {
  animationFramesPerSecond,
  evenSize,
  secondsOf,
  unedited,
  type Edits,
  type VideoRecipe,
  type Tiles,
} from './recipe.js';
export { patched } from './sanitize/patches.js';
export { planSanitizing, type Sanitizing } from './sanitize/sanitize.js';
export { encodesVideo, outputName, transcode, transcodeOptions, type Transcode } from './transcode.js';
export { apngToWebp, toneMapStill } from './stills.js';
