export { documentLimits } from './limits.js';
export { withOfficePdf } from './office.js';
export { isIllegible, paginate, withoutJunk, withRecognized } from './page-text.js';
export { countPages, pagesOf, pagesWithImages, renderPage } from './pdf.js';
export { readDocument } from './reader.js';
export { decodeText, encodingOf, tidy, withinLimit } from './text.js';
export { hasPages, readerFormatOf } from './types.js';
