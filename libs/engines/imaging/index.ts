export { useFonts } from './compose/fonts.js';
export { assertPageDecodable, examine, inspect } from './formats/inspect.js';
export { drawMarks } from './compose/marks.js';
export { anchor, areaOf, layOut, type Layout, type RenderLimits } from './layout.js';
export { holdsOnlyPixels } from './formats/bare.js';
export { keyFramesOf } from './key-frames.js';
export { load } from './formats/load.js';
export { memoryFor, memoryToDecode } from './memory.js';
export { cutOut, encodeMask } from './cutout.js';
export { opaquePixels, toSquare, toJpeg } from './model-pixels.js';
export { previewOf } from './preview.js';
export { qualityOf } from './quality.js';
export type { Picture, Pixels, Rectangle, Size, Source } from './picture.js';
export { decodePixels } from './pixels.js';
export type { Format, Gravity, Layer, RenderPlan, Watermark } from './plan.js';
export { makeProxies, proxyFor } from './proxies.js';
export { render } from './render.js';
export { findContent } from './trim.js';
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
export { isPixels } from './pixels.js';
export type { RenderInput } from './render.js';
