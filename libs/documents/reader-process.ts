// A program of its own, so that its time and memory can be limited, and it can open no file but the one that it is given.
import { readFileSync } from 'node:fs';
import { OfficeParser, type SupportedFileType } from 'officeparser';
import PostalMime from 'postal-mime';
import type { ReaderReply } from './reader.js';

const [path = '', format = '', limit] = process.argv.slice(2);

async function readDocument(bytes: Buffer, fileType: string): Promise<ReaderReply> {
  const document = await OfficeParser.parseOffice(bytes, {
    fileType: fileType as SupportedFileType,
    ignoreSlideMasters: true,
  });
  const body = await document.to('text', { includeImages: false, textConfig: { preserveLayout: false } });
  const { headers = [], footers = [] } = document.auxiliary ?? {};
  const title = /html|epub/.test(fileType) ? document.metadata.title : undefined;
  const parts = [title, ...headers.map(({ text }) => text), body.value, ...footers.map(({ text }) => text)];
  return {
    text: [...new Set(parts)].filter(Boolean).join('\n'),
    note: document.warnings.find(({ code }) => /LIMIT|TRUNCATED/.test(code))?.message,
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
