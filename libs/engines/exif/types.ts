// What the API needs of capture times, without ExifTool.
export { clockOf, formatCapture, noCapture, parseCapture, type Capture } from './capture.js';
export { momentInName } from './file-name.js';
