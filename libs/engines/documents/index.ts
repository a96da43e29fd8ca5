export { joinWrappedLines } from './cjk.js';
export { documentLimits, type DocumentLimits } from './limits.js';
export { withOfficePdf } from './office.js';
export { isIllegible, paginate, withComments, withoutJunk, withRecognized } from './page-text.js';
export { countPages, pagesOf, pagesWithImages, renderPage } from './pdf.js';
export { readComments, readDocument } from './reader.js';
export { declaredEncoding, decodeText, encodingOf, tidy, unescapeJson, withinLimit } from './text.js';
export { hasPages, readerFormatOf } from './types.js';
