const ooxml = 'application/vnd.openxmlformats-officedocument';
const odf = 'application/vnd.oasis.opendocument';

/** The types that LibreOffice turns into PDF, each with the extension by which it picks its reader. */
export const officeTypes = new Map([
  [`${ooxml}.wordprocessingml.document`, 'docx'],
  [`${ooxml}.spreadsheetml.sheet`, 'xlsx'],
  [`${ooxml}.presentationml.presentation`, 'pptx'],
  [`${ooxml}.presentationml.slideshow`, 'ppsx'],
  ['application/vnd.ms-word.document.macroenabled.12', 'docm'],
  ['application/vnd.ms-excel.sheet.macroenabled.12', 'xlsm'],
  ['application/vnd.ms-powerpoint.presentation.macroenabled.12', 'pptm'],
  [`${odf}.text`, 'odt'],
  [`${odf}.spreadsheet`, 'ods'],
  [`${odf}.presentation`, 'odp'],
  [`${odf}.graphics`, 'odg'],
  ['application/msword', 'doc'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.ms-powerpoint', 'ppt'],
  ['application/rtf', 'rtf'],
  ['text/csv', 'csv'],
  ['text/markdown', 'txt'],
  ['text/plain', 'txt'],
]);

/** Whether it is laid out in pages of its own. A plain text is only read. */
export const hasPages = (mimeType: string): boolean =>
  mimeType === 'application/pdf' || (officeTypes.has(mimeType) && !mimeType.startsWith('text/'));

export const textTypes = /^text\/|^application\/(json|xml|yaml|x-subrip|x-ndjson|[\w.-]+\+(json|xml))$/;

const readerFormats: [RegExp, string][] = [
  [/wordprocessingml|ms-word\.document/, 'docx'],
  [/spreadsheetml|ms-excel\.sheet\.macro/, 'xlsx'],
  [/presentationml|ms-powerpoint\.presentation/, 'pptx'],
  [/opendocument\.text$/, 'odt'],
  [/opendocument\.spreadsheet$/, 'ods'],
  [/opendocument\.presentation$/, 'odp'],
  [/opendocument\.graphics$/, 'odg'],
  [/^application\/rtf$/, 'rtf'],
  [/^application\/epub\+zip$/, 'epub'],
  [/^message\/rfc822$/, 'eml'],
  [/[/+](html|xml)$/, 'html'],
];

/** How its text is read without LibreOffice, if it has a format. */
export const readerFormatOf = (mimeType: string): string | undefined =>
  readerFormats.find(([pattern]) => pattern.test(mimeType))?.[1];
