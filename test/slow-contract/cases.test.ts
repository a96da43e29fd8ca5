import sharp from 'sharp';
import { sql } from '#platform';
import { refusal } from '../support/client.js';
import { closeTo } from '../support/pictures.js';
import { caseFile, describeWithSamples } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

/** With no name, so that its bytes alone tell its type. */
const store = (name, config = {}) => tenant.store(caseFile(name), { config });
const read = (name) => store(name, { auto_tag: true });
const meanColour = async (asset) =>
  (await sharp((await tenant.picture(asset, 'fmt=png')).bytes).stats()).channels.slice(0, 3).map(({ mean }) => mean);
const framesOf = async (asset, query) => (await sharp((await tenant.render(asset, query)).bytes).metadata()).pages;

describeWithSamples('a picture', () => {
  it.each([
    ['jxl.jxl', 'image/jxl', 300, 200],
    ['jpeg2000.jp2', 'image/jp2', 300, 200],
    ['psd.psd', 'image/vnd.adobe.photoshop', 150, 100],
    ['ico.ico', 'image/x-icon', 128, 128],
    ['raw-unread.dng', 'image/x-adobe-dng', 1224, 816],
    ['float-grey-tiff.tif', 'image/tiff', 240, 160],
  ])('%s is read and rendered', async (name, mimeType, width, height) => {
    const asset = await store(name);
    expect(asset).toMatchObject({ status: 'completed', mimeType, width, height });
    const { size, bytes } = await tenant.picture(asset, 'fmt=png');
    expect(size).toBe(`${width}x${height}`);
    expect(Math.max(...(await sharp(bytes).stats()).channels.slice(0, 3).map(({ stdev }) => stdev))).toBeGreaterThan(
      15,
    );
  });

  it('in RAW gives its camera and date, and says when its pixels are gone', async () => {
    expect(await store('raw-unread.dng')).toMatchObject({
      cameraModel: 'Canon EOS 6D',
      exif: { DateTimeOriginal: '2019:06:06 07:29:51' },
    });
    const lost = {
      status: 'completed',
      stages: { proxies: { status: 'skipped', reason: expect.stringContaining('lost its pixel data') } },
    };
    expect(await store('raw-unread.cr2')).toMatchObject({
      ...lost,
      cameraModel: 'Canon EOS 350D DIGITAL',
      captureDate: '2005-08-03T18:59:18.000Z',
    });
    const nef = await store('raw-as-thumbnail.nef');
    expect(nef).toMatchObject({ ...lost, mimeType: 'image/x-nikon-nef', width: 3040, height: 2014 });
    for (const query of ['', 'w=100'])
      expect(await tenant.render(nef, query)).toMatchObject(refusal(400, /cannot be rendered/));
  });

  it('in TIFF has its pages, and square pixels', async () => {
    const asset = await read('multipage-tiff.tif');
    expect([asset.pageCount, asset.ai.text]).toEqual([3, expect.stringContaining('Page 3')]);
    const [first, second] = [
      await tenant.picture(asset, 'w=400&fmt=jpeg'),
      await tenant.picture(asset, 'w=400&page=2'),
    ];
    expect([second.size, second.data.equals(first.data)]).toEqual([first.size, false]);
    expect(await tenant.render(asset, 'page=4')).toMatchObject(refusal(400, /between 1 and 3/));
    expect((await tenant.picture(await store('fax-dpi.tif'), 'w=400')).size).toBe('400x530');
  });

  it('in HDR is tone-mapped', async () =>
    expect(await meanColour(await store('hdr-still.avif'))).toEqual(closeTo([148, 111, 87], 8)));

  it('stays animated', async () => {
    const [png, avif] = [await store('apng.png'), await store('animated-avif.avif')];
    expect(avif).toMatchObject({ status: 'completed', width: 96, height: 64 });
    expect([
      await framesOf(png, 'w=48&fmt=webp'),
      await framesOf(avif, 'w=48'),
      await framesOf(avif, 'fmt=gif'),
    ]).toEqual([3, 3, 3]);
  });

  it('in SVG has the colours of its CSS variables', async () =>
    expect(await meanColour(await store('svg-cssvar.svg'))).toEqual([0xe0, 0x20, 0x20]));

  it('has its tags in the right letters, whatever their encoding', async () => {
    expect((await store('metadata-encoding.jpg')).exif).toMatchObject({ City: 'København', Keywords: 'Dänemark' });
    expect((await store('metadata-latin1.jpg')).exif).toMatchObject({ Artist: 'René Müller' });
  });

  it('has its Cyrillic read', async () =>
    expect((await read('ocr-script.png')).ai.text).toContain('Счёт за электричество'));
});

describeWithSamples('a file', () => {
  it.each([
    ['legacy-encoding.txt', '東京'],
    ['vowel-marks.txt', 'المدرسة'],
    ['html-entities.html', 'München'],
    ['docx-header.docx', 'Quillfeather'],
    ['xlsx-numbers.xlsx', '7730415'],
    ['xlsx-inline.xlsx', 'Hawthorn'],
    ['email.eml', 'Wärmepumpe'],
    ['epub.epub', 'cormorants'],
    ['embedded-keywords.jpg', 'regatta Skagen Harbour morning'],
    ['cover-art.mp3', 'Nightjar'],
  ])('%s is found by %s', async (name, query) => {
    const { tags } = await store(name);
    expect([await tenant.find(query), tags]).toEqual([['file'], []]);
  });

  it.each([
    ['html-charset.html', 'Pociąg do Łodzi'],
    ['docx-tracked.docx', '950 pounds, paid quarterly'],
  ])('%s has the text %s', async (name, text) =>
    expect((await store(name)).ai.text).toMatch(new RegExp(`(^|\\s)${text}`)),
  );

  it.each([
    ['stamped-scan.pdf', /orchard/],
    ['junk-text-layer.pdf', /^\P{Co}*allotment\P{Co}*$/u],
    ['picture-of-text-in-typed-page.pdf', /This is some text, but in an image/],
  ])('%s gets OCR, and no line twice', async (name, text) => {
    const { ai } = await read(name);
    const lines = ai.text.split('\n').filter(Boolean);
    expect([ai.text, lines]).toEqual([expect.stringMatching(text), [...new Set(lines)]]);
  });
});

describeWithSamples('a video or a recording', () => {
  it('in a transport stream gives the frame at each time', async () => {
    const asset = await store('ts-seek.m2ts');
    const shown = await Array.fromAsync([0.5, 1.5, 2.5, 3.5, 4.5, 5.5], async (time) =>
      [...(await tenant.picture(asset, { time })).data.subarray(0, 3)].map((level) => Math.round(level / 255)).join(''),
    );
    expect(shown).toEqual(['100', '010', '001', '110', '011', '101']);
  });

  it('has a poster that is not black', async () =>
    expect(Math.max(...(await meanColour(await store('black-poster.mp4'))))).toBeGreaterThan(40));

  it('has its cover as its picture', async () =>
    expect((await tenant.picture(await store('cover-art.mp3'), 'fmt=png')).size).toBe('300x200'));

  it('is billed for its true duration', async () => {
    const { duration, orgId } = await store('vbr-duration.mp3', { auto_summarize: true });
    const [{ quantity }] = await stack.query(
      sql`SELECT quantity FROM usage_entry WHERE tenant_id = ${orgId} AND type = 'transcription'`,
    );
    expect([duration, 60 * Number(quantity)]).toEqual(closeTo([41.35, 41.35], 0.05));
  });
});
