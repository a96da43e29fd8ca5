// Draws the first page of the PDF on standard input with PDF.js and its own fonts, as a PNG: second-renderer.js WIDTH
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';

const standardFontDataUrl = fileURLToPath(new URL('standard_fonts/', import.meta.resolve('pdfjs-dist/package.json')));
const data = Uint8Array.from(await buffer(process.stdin));
const pdf = await getDocument({ data, standardFontDataUrl, verbosity: 0 }).promise;
const page = await pdf.getPage(1);
const viewport = page.getViewport({ scale: Number(process.argv[2]) / page.getViewport({ scale: 1 }).width });
const { canvas } = pdf.canvasFactory['create'](Math.round(viewport.width), Math.round(viewport.height));
await page.render({ canvas, viewport }).promise;
process.stdout.write(canvas.toBuffer('image/png'));
