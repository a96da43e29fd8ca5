export { findH264Encoder, type H264Encoder } from './encoders.js';
export { frameAt, framesAt, framesPerRun, spansOf } from './extract.js';
export { mediaTypes } from './input.js';
export { ladderFor } from './ladder.js';
export { probeMedia, type Media } from './probe.js';
export {
  animationFramesPerSecond,
  evenSize,
  secondsOf,
  unedited,
  type Edits,
  type Tiles,
  type VideoRecipe,
} from './recipe.js';
export { patched } from './sanitize/patches.js';
export { planSanitizing, type Sanitizing } from './sanitize/sanitize.js';
export { apngToWebp, toneMapStill } from './stills.js';
export { encodesVideo, outputName, transcode, transcodeOptions } from './transcode.js';
export { soundOf } from './sound.js';
