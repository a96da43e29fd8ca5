import { Injectable } from '@nestjs/common';
import { fileKeys, type Asset } from '#assets';
import { Pdfs } from '#derived/worker';
import {
  countPages,
  decodeText,
  documentLimits,
  hasPages,
  isIllegible,
  pagesOf,
  pagesWithImages,
  paginate,
  readComments,
  readDocument,
  unescapeJson,
  withComments,
  type DocumentLimits,
  readerFormatOf,
  withinLimit,
  withoutJunk,
} from '#documents';
import { Missing, ObjectStore, Refusal, Settings } from '#platform';
import type { Stage, StageContext, StageResult } from '../pipeline/stage.js';

interface Reading {
  pages: string[];
  pageCount?: number;
  /** For OCR, those that need it most first. */
  scannedPages?: number[];
  notes: (string | undefined)[];
}

const orRefusal = <Result>(reading: Promise<Result>): Promise<Result | Refusal> =>
  reading.catch((error: unknown) => (error instanceof Refusal ? error : Promise.reject(error as Error)));

/** The text of a PDF, an office file, a book, an e-mail, a web page or a plain file. */
@Injectable()
export class ReadText implements Stage {
  constructor(
    private readonly settings: Settings,
    private readonly objects: ObjectStore,
    private readonly pdfs: Pdfs,
  ) {}

  async run(context: StageContext): Promise<StageResult> {
    const { pageCount, scannedPages = [], notes, ...reading } = await this.read(context);
    const { pages, note } = withinLimit(reading.pages, this.settings.maxTextLength, pageCount);
    if (!pageCount && !pages[0]) return { changes: { pages }, skipped: 'the file has no text' };
    const scans = scannedPages.filter((page) => page <= pages.length);
    const unread = scans.length > 0 && !context.asset.config.auto_tag;
    const left = [
      note,
      ...notes,
      unread && `${scans.length} of its pages may need OCR, which config.auto_tag turns on`,
    ];
    return { changes: { pages, pageCount, scannedPages: scans }, note: left.filter(Boolean).join('; ') || undefined };
  }

  private async read(context: StageContext): Promise<Reading> {
    const { mimeType } = context.asset;
    const format = readerFormatOf(mimeType);
    if (!hasPages(mimeType)) return format ? this.readFormat(context, format) : this.readPlain(context);
    if (!format) return this.readPages(context);

    // An office file has two readers. Its own text is the truer, and LibreOffice gives its pages.
    const [own, laidOut] = await Promise.all([
      orRefusal(this.readFormat(context, format)),
      orRefusal(this.readPages(context)),
    ]);
    if (own instanceof Refusal) {
      if (laidOut instanceof Refusal) throw own;
      return { ...laidOut, notes: [`its text was taken from its printed pages. ${own.message}`] };
    }
    if (laidOut instanceof Refusal)
      return laidOut instanceof Missing
        ? own
        : { ...own, notes: [...own.notes, `it has no pages. ${laidOut.message}`] };
    return { ...laidOut, pages: paginate(own.pages.join('\n'), laidOut.pages), notes: own.notes };
  }

  private async readPlain({ asset }: StageContext): Promise<Reading> {
    // No character takes more than four bytes, so what is left unread is past the limit.
    const end = Math.min(asset.size, 4 * this.settings.maxTextLength + 8) - 1;
    const bytes = await this.objects.read(fileKeys(asset).original, { start: 0, end });
    const { text, note } = decodeText(bytes, { declared: asset.declaredCharset });
    return { pages: [/json$/.test(asset.mimeType) ? unescapeJson(text) : text], notes: [note] };
  }

  private async readFormat({ asset, inputs, signal }: StageContext, format: string): Promise<Reading> {
    const limits = documentLimits(this.settings, signal);
    const path = await inputs.file(asset);
    const { text, note } = await readDocument(
      path,
      format,
      2 * this.settings.maxTextLength,
      limits,
      asset.declaredCharset,
    );
    return { pages: [text], notes: [note] };
  }

  private async readPages({ asset, signal }: StageContext): Promise<Reading> {
    const key = await this.pdfs.keyOf(asset, signal);
    const limits = documentLimits(this.settings, signal);
    return this.objects.withFile(key, async (path) => {
      const pageCount = await countPages(path, limits);
      const layers = await pagesOf(path, this.settings.maxTextLength, limits);
      const illegible = layers.flatMap((text, index) => (isIllegible(text) ? index + 1 : []));
      const scannedPages = [...new Set([...illegible, ...(await pagesWithImages(path, layers, limits))])];
      const { pages: comments, notes } = await this.commentsOf(asset, path, limits);
      const pages = layers.map((text, index) => withComments(withoutJunk(text), comments[index]));
      return { pageCount, pages, scannedPages, notes };
    });
  }

  /** They have a reader of their own, whose failure loses nothing else. */
  private async commentsOf({ mimeType }: Asset, path: string, limits: DocumentLimits): Promise<Reading> {
    if (mimeType !== 'application/pdf') return { pages: [], notes: [] };
    const comments = await orRefusal(readComments(path, this.settings.maxTextLength, limits));
    return comments instanceof Refusal
      ? { pages: [], notes: [`any comments that it has were not read. ${comments.message}`] }
      : { pages: comments, notes: [] };
  }
}
