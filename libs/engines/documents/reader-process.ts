// A program of its own, so that its time and memory can be limited, and it can open no file but the one that it is given.
// It starts for each file, and so loads only the parser that the file needs.
import { readFileSync } from 'node:fs';
import type { OfficeContentNode, SupportedFileType } from 'officeparser';
import type { ReaderReply } from './reader.js';

const [path = '', format = '', limit, declared] = process.argv.slice(2);

/** The parser holds a kilobyte for each cell. So it is given only as many as the text needs, and more if those fall short. */
async function readWorkbook(bytes: Buffer): Promise<ReaderReply> {
  const { firstRowsOf } = await import('./workbook.js');
  // Half of the limit is kept, and the rest is for what tidying takes away.
  const enough = 0.55 * Number(limit);
  for (let values = Math.ceil(enough / 6); ;) {
    const start = firstRowsOf(bytes, values);
    const reply = await readDocument(start ?? bytes, 'xlsx');
    if (!start || reply.text.length >= enough) return reply;
    values = Math.ceil(values * Math.max(1.5, Math.min(4, (1.1 * enough) / Math.max(1, reply.text.length))));
  }
}

/** A cell as the sheet shows it. Its value follows, so that 1,200.00 is found by 1200 and 17.03.24 by 2024-03-17. */
function showCell(node: OfficeContentNode): void {
  const shown = node.type === 'cell' ? node.metadata?.shownText?.trim() : undefined;
  if (!shown) return;
  const { text: value = '' } = node;
  node.text = shown.includes(value) || shown.includes('%') ? shown : `${shown} (${value})`;
  node.children = [{ type: 'text', text: node.text }];
}

async function readDocument(bytes: Buffer, fileType: string): Promise<ReaderReply> {
  const { OfficeParser } = await import('officeparser');
  const options = { ignoreSlideMasters: true, fileType: fileType as SupportedFileType };
  const document = await OfficeParser.parseOffice(bytes, options);
  const body = await document.to('text', {
    includeImages: false,
    textConfig: { preserveLayout: false },
    onNode: showCell,
  });
  const { headers = [], footers = [] } = document.auxiliary ?? {};
  const title = /html|epub/.test(fileType) ? document.metadata.title : undefined;
  const parts = [title, ...headers.map(({ text }) => text), body.value, ...footers.map(({ text }) => text)];
  return {
    text: [...new Set(parts)].filter(Boolean).join('\n'),
    note: document.warnings.find(({ code }) => /LIMIT|TRUNCATED/.test(code))?.message,
  };
}

/** The mark overrides any charset that the HTML names, as it has been decoded already. */
const readHtml = (html: string): Promise<ReaderReply> => readDocument(Buffer.from(`\ufeff${html}`), 'html');

async function readWebPage(bytes: Buffer): Promise<ReaderReply> {
  // The parser reads the declaration of XML itself.
  if (/^<\?xml[^>]*encoding/.test(bytes.toString('latin1', 0, 200))) return readDocument(bytes, 'html');
  const { decodeText } = await import('./text.js');
  const { text, note } = decodeText(bytes, { declared, isMarkup: true });
  const page = await readHtml(text);
  return { ...page, note: page.note ?? note };
}

/** The notes and remarks on each page of a PDF, with a form feed after each page. Poppler has no program that lists them. */
async function readComments(bytes: Buffer): Promise<ReaderReply> {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const pdf = await getDocument({ data: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), verbosity: 0 })
    .promise;
  let text = '';
  for (let page = 1; page <= pdf.numPages && text.length < Number(limit); page++) {
    const annotations = (await (await pdf.getPage(page)).getAnnotations()) as Annotation[];
    // A pop-up repeats its note, and a link's text is its description.
    const comments = annotations.filter(({ subtype }) => !/^(Popup|Link|Widget)$/.test(subtype));
    text += `${comments.map(({ contentsObj }) => contentsObj?.str.replaceAll('\f', ' ') ?? '').join('\n')}\f`;
  }
  return { text };
}

interface Annotation {
  subtype: string;
  contentsObj?: { str: string };
}

async function readEmail(bytes: Buffer): Promise<ReaderReply> {
  const { default: PostalMime } = await import('postal-mime');
  const { subject, from, to = [], cc = [], text, html = '', attachments } = await PostalMime.parse(bytes);
  const people = [from ?? [], ...to, ...cc].flat().map(({ name, address = '' }) => `${name} ${address}`.trim());
  const body = text ?? (html && (await readHtml(html)).text);
  return {
    text: [subject, people.join(', '), body, ...attachments.map(({ filename }) => filename)].filter(Boolean).join('\n'),
    note: attachments.length > 0 ? 'of its attachments, only the names are searched' : undefined,
  };
}

const readers: Partial<Record<string, typeof readEmail>> = {
  xlsx: readWorkbook,
  eml: readEmail,
  html: readWebPage,
  comments: readComments,
};
const bytes = readFileSync(path);
const reply = await (readers[format]?.(bytes) ?? readDocument(bytes, format)).catch((error: unknown): ReaderReply => ({
  text: '',
  error: (error as Error).message.replace('[OfficeParser]: ', '').slice(0, 300),
}));
process.stdout.write(JSON.stringify({ ...reply, text: reply.text.slice(0, Number(limit)) }));
