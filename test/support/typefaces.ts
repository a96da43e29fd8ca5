// What depends on the fonts and the programs that are installed. It is checked after `npm start` and in the image.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { packageRoot } from '#platform';
import type { Client } from './client.js';
import { cjkFont, pdfOf, standardFont, utf16 } from './media.js';

const width = 1200;
const lineHeight = 20;

export const drawnByPdfJs = (pdf: Buffer) =>
  execFileSync(process.execPath, [join(packageRoot, 'dist/test/support/second-renderer.js'), String(width)], {
    input: pdf,
  });

/** The correlation of the ink of two drawings of a page, in each of some strips from the top. */
export async function likeness(a: Buffer, b: Buffer, strips = 1) {
  const { height } = await sharp(a).metadata();
  const inkOf = (bytes: Buffer) =>
    sharp(bytes).resize(width, height, { fit: 'fill' }).removeAlpha().greyscale().blur(1.2).negate().raw().toBuffer();
  const [first, second] = [await inkOf(a), await inkOf(b)];
  const size = width * Math.floor(height / strips);
  return Array.from({ length: strips }, (_, strip) => {
    let [shared, total] = [0, 0];
    for (let at = strip * size; at < (strip + 1) * size; at++) {
      shared += 2 * first[at] * second[at];
      total += first[at] ** 2 + second[at] ** 2;
    }
    return total === 0 ? 1 : shared / total;
  });
}

const styles = [
  ['normal', 'normal'],
  ['bold', 'normal'],
  ['normal', 'italic'],
  ['bold', 'italic'],
];
const families = {
  Arial: ['Helvetica', 'Helvetica-Bold', 'Helvetica-Oblique', 'Helvetica-BoldOblique'],
  'Times New Roman': ['Times-Roman', 'Times-Bold', 'Times-Italic', 'Times-BoldItalic'],
  'Courier New': ['Courier', 'Courier-Bold', 'Courier-Oblique', 'Courier-BoldOblique'],
};
const names = Object.values(families).flat();
const line = 'Illinois builds little brick mills, 1871';

const specimen = (fonts: string[]) =>
  pdfOf([
    {
      fonts: fonts.map(standardFont),
      content: fonts.map((_, at) => `BT /F${at + 1} 15 Tf 20 ${285 - lineHeight * at} Td (${line}) Tj ET`).join('\n'),
    },
  ]);

const svgSpecimen = Object.keys(families)
  .flatMap((family) =>
    styles.map(([weight, slant]) => `font-family="${family}" font-weight="${weight}" font-style="${slant}"`),
  )
  .map((font, at) => `<text x="20" y="${15 + lineHeight * at}" font-size="15" ${font}>${line}</text>`);

const svgOf = (content: string, height = 300) =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${2 * height}" viewBox="0 0 600 ${height}" style="font-kerning:none"><rect width="600" height="${height}" fill="white"/>${content}</svg>`,
  );

export function describeTypefaces(tenantOf: () => Client) {
  const draw = async (bytes: Buffer, size = width) =>
    (await tenantOf().picture(await tenantOf().store(bytes), { w: size, fmt: 'png' })).bytes;

  it('draws each line of a PDF and an SVG in the usual fonts more like PDF.js draws it than like its other styles', async () => {
    // Each of the four has every line in another style of the same family. The first is the right one.
    const references = [0, 1, 2, 3].map((turn) => drawnByPdfJs(specimen(names.map((_, at) => names[at ^ turn]))));
    // The smaller SVG comes from a proxy, which a worker has drawn.
    const svg = svgOf(svgSpecimen.join(''));
    for (const ours of [
      await draw(specimen(names)),
      await draw(svg),
      await draw(Buffer.concat([svg, Buffer.from(' ')]), 800),
    ]) {
      const scores = await Array.fromAsync(references, (theirs) => likeness(theirs, ours, 300 / lineHeight));
      // PDF.js's Courier is of another design than ours, so only the places of its letters are compared.
      const isWrong = (name: string, at: number) =>
        name.startsWith('Courier')
          ? scores[0][at] < 0.65
          : scores.some((other) => other[at] > scores[0][at]) || scores[0][at] < 0.8;
      expect(names.filter(isWrong)).toEqual([]);
    }
  });

  it('draws and reads Chinese and Korean whose fonts are not embedded', async () => {
    const lines = ['图书馆周一闭馆', '圖書館週一閉館', '도서관은월요일'];
    const fonts = [
      cjkFont('STSong-Light', 'GB1'),
      cjkFont('MSung-Light', 'CNS1'),
      cjkFont('HYGoThic-Medium', 'Korea1'),
    ];
    const content = lines
      .map((text, at) => `BT /F${at + 1} 40 Tf 20 ${240 - 80 * at} Td ${utf16(text)} Tj ET`)
      .join('\n');
    const asset = await tenantOf().store(pdfOf([{ fonts, content }]));
    expect(asset.ai.text.split(/\s+/)).toEqual(lines);
    const { bytes } = await tenantOf().picture(asset, { w: 1200, fmt: 'png' });
    const read = await tenantOf().store(bytes, { config: { auto_tag: true } });
    expect(read.ai.text.replaceAll(' ', '').split('\n')).toEqual(lines);
  });

  it.each([
    [['Поезд отправляется в восемь утра', 'Το ταμείο είναι ανοιχτό', 'Platform nine']],
    [['הקופה פתוחה כל היום', 'يرجى الاحتفاظ بهذه التذكرة', 'Київ чекає гостей']],
    [['이 표를 잘 보관해 주세요', 'รถไฟออกเวลาแปดโมงเช้า', 'टिकट घर पूरे दिन खुला है']],
  ])('reads the lines %j of one picture, each in its script', async (lines) => {
    const texts = lines.map(
      (text, at) => `<text x="300" y="${70 + 70 * at}" font-size="22" text-anchor="middle">${text}</text>`,
    );
    const { ai } = await tenantOf().store(svgOf(texts.join('')), { config: { auto_tag: true } });
    expect(ai.text.split('\n')).toEqual(lines);
  });
}
