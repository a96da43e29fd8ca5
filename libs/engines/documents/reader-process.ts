// A program of its own, so that its time and memory can be limited, and it can open no file but the one that it is given.
import { readFileSync } from 'node:fs';
import { OfficeParser, OfficeWarningType, type SupportedFileType } from 'officeparser';
import PostalMime from 'postal-mime';
import type { ReaderReply } from './reader.js';

const [path = '', format = '', limit] = process.argv.slice(2);

/** The parser's own limit, to which it adds a cell for each byte of the file. */
const maxCells = 1_000_000;

/** The parser holds a kilobyte for each cell. So it is given only as many as the text needs, and more if those fall short. */
async function readDocument(bytes: Buffer, fileType: string): Promise<ReaderReply> {
  // Half of the limit is kept, and the rest is for what tidying takes away.
  const enough = 0.55 * Number(limit);
  for (let cells = Math.ceil(enough / 6); cells < maxCells + bytes.length;) {
    const { isCutShort, ...reply } = await parse(bytes, fileType, cells - bytes.length);
    if (!isCutShort) return reply;
    if (reply.text.length >= enough) return { text: reply.text };
    cells = Math.ceil(cells * Math.max(1.5, (1.1 * enough) / Math.max(1, reply.text.length)));
  }
  return parse(bytes, fileType, maxCells);
}

async function parse(
  bytes: Buffer,
  fileType: string,
  maxTableCells: number,
): Promise<ReaderReply & { isCutShort: boolean }> {
  const options = { ignoreSlideMasters: true, decompressionLimits: { maxTableCells } };
  const document = await OfficeParser.parseOffice(bytes, { ...options, fileType: fileType as SupportedFileType });
  const body = await document.to('text', { includeImages: false, textConfig: { preserveLayout: false } });
  const { headers = [], footers = [] } = document.auxiliary ?? {};
  const title = /html|epub/.test(fileType) ? document.metadata.title : undefined;
  const parts = [title, ...headers.map(({ text }) => text), body.value, ...footers.map(({ text }) => text)];
  return {
    text: [...new Set(parts)].filter(Boolean).join('\n'),
    note: document.warnings.find(({ code }) => /LIMIT|TRUNCATED/.test(code))?.message,
    isCutShort: document.warnings.some(({ code }) => code === OfficeWarningType.TABLE_CELL_LIMIT_EXCEEDED),
  };
}

async function readEmail(bytes: Buffer): Promise<ReaderReply> {
  const { subject, from, to = [], cc = [], text, html = '', attachments } = await PostalMime.parse(bytes);
  const people = [from ?? [], ...to, ...cc].flat().map(({ name, address = '' }) => `${name} ${address}`.trim());
  // The mark overrides any charset that the HTML names, as it has been decoded already.
  const body = text ?? (html && (await readDocument(Buffer.from(`\ufeff${html}`), 'html')).text);
  return {
    text: [subject, people.join(', '), body, ...attachments.map(({ filename }) => filename)].filter(Boolean).join('\n'),
    note: attachments.length > 0 ? 'of its attachments, only the names are searched' : undefined,
  };
}

const bytes = readFileSync(path);
const reply = await (format === 'eml' ? readEmail(bytes) : readDocument(bytes, format)).catch(
  (error: unknown): ReaderReply => ({
    text: '',
    error: (error as Error).message.replace('[OfficeParser]: ', '').slice(0, 300),
  }),
);
process.stdout.write(JSON.stringify({ ...reply, text: reply.text.slice(0, Number(limit)) }));
