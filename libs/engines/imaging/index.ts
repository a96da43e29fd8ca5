export { useFonts } from './compose/fonts.js';
export { drawMarks } from './compose/marks.js';
export { cutOut, encodeMask } from './cutout.js';
export { holdsOnlyPixels } from './formats/bare.js';
export { assertPageDecodable, examine, inspect } from './formats/inspect.js';
export { load } from './formats/load.js';
export { sizeOf } from './formats/source.js';
export { keyFramesOf } from './key-frames.js';
export { anchor, areaOf, layOut, overhangs, passesOf, windowAround, type Layout, type RenderLimits } from './layout.js';
export { memoryFor, memoryToDecode } from './memory.js';
export { opaquePixels, toJpeg, toSquare } from './model-pixels.js';
export type { Picture, Pixels, Rectangle, Source } from './picture.js';
export { decodePixels, isPixels } from './pixels.js';
export type {
  Colour,
  ColourChange,
  Format,
  Gravity,
  Layer,
  Pass,
  Point,
  RenderPlan,
  Sides,
  Trim,
  Watermark,
  Window,
} from './plan.js';
export { previewOf } from './preview.js';
export { decodeProxy, detailFor, interimProxy, makeProxies, proxyFor } from './proxies.js';
export { qualityOf } from './quality.js';
export { render, type RenderInput } from './render.js';
export {
  cropped,
  maxEditPixels,
  paintAnew,
  paintAround,
  paintChanges,
  paintInside,
  type Extent,
} from './retouch/edits.js';
export { intersection, inverse, pictureMatte, rectangleMatte, type Matte } from './retouch/matte.js';
export { framedReply, toPng, wholeMaskFile, type Painter } from './retouch/painter.js';
export { upscale } from './retouch/upscale.js';
export { isSamePicture, miniatureOf, type Miniature } from './same-picture.js';
export { mayHaveAlpha } from './steps.js';
export { findContent } from './trim.js';
