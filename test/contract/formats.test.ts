import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';
import { withFolder } from '#platform';
import { quick, refusal } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { makeMedia, makePdf } from '../support/media.js';
import { jpeg, solid } from '../support/pictures.js';
import { safelight, sharedStack } from '../support/stack.js';
import { dng, tiff } from '../support/tiff.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

describe('a RAW file', () => {
  const preview = async (width, height) =>
    solid(width, height, 'blue')
      .composite([
        {
          input: await solid(width / 2, height, 'red')
            .png()
            .toBuffer(),
          gravity: 'west',
        },
      ])
      .jpeg()
      .toBuffer();

  it("is shown upright from the camera's JPEG, where that has its full size", async () => {
    const asset = await tenant.store(dng({ orientation: 6, preview: await preview(96, 64) }));
    const { size, colourAt } = await tenant.picture(asset);
    expect([asset.mimeType, size, colourAt(0.5, 0.2), colourAt(0.5, 0.8)]).toEqual([
      'image/x-adobe-dng',
      '64x96',
      'red',
      'blue',
    ]);
  });

  it("is developed from the sensor's data, where the JPEG is small", async () => {
    const { size, colourAt } = await tenant.picture(
      await tenant.store(dng({ orientation: 6, preview: await preview(24, 16) })),
    );
    expect([size, colourAt(0.5, 0.2), colourAt(0.5, 0.8)]).toEqual(['64x96', 'white', 'black']);
  });
});

describe('a sidecar', () => {
  const xmp = (keyword) =>
    `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
        exif:DateTimeOriginal="2020-05-06T07:08:09+02:00" exif:GPSLatitude="57,43.2N" exif:GPSLongitude="10,35.4E">
        <dc:subject><rdf:Bag><rdf:li>${keyword}</rdf:li></rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>`;

  it("wins over the file's own tags, lasts through an analysis, and is replaced by a newer one", async () => {
    const photo = await sharp(await jpeg())
      .withExif({ IFD2: { DateTimeOriginal: '2001:01:01 01:01:01' } })
      .toBuffer();
    const { id } = await tenant.store(photo, { sidecar: xmp('Sæby') });
    await tenant.post(`/v1/assets/${id}/analyze`, { config: { ...quick, vectorize: false } });
    expect(await tenant.settled(id)).toMatchObject({
      captureDate: '2020-05-06T05:08:09.000Z',
      location: { lat: 57.72, lon: 10.59 },
      tags: [],
    });
    expect(await tenant.find('sæby')).toHaveLength(1);
    expect((await tenant.send(photo, { sidecar: xmp('herring') })).status).toBe(200);
    await eventually(async () =>
      expect([await tenant.find('herring'), await tenant.find('sæby')]).toEqual([['file'], []]),
    );
    expect(await tenant.send(photo, { sidecar: 'notes' })).toMatchObject({ status: 400 });
  });

  it('of one end user never reaches another who uploads the same bytes', async () => {
    const [photo, ann, ben] = [await jpeg(), await tenant.user('ann'), await tenant.user('ben')];
    await ann.store(photo, { sidecar: xmp('herring') });
    const { body } = await tenant.with({ 'x-external-user-id': 'ben' }).send(photo);
    expect(JSON.stringify(await ben.settled(body.id))).not.toMatch(/herring|57\.72/);
    await ben.send(photo, { sidecar: xmp('cod') });
    await eventually(async () => expect(await ben.find('cod')).toEqual(['file']));
    expect([await ann.find('herring'), await ann.find('cod')]).toEqual([['file'], []]);
  });

  it('is paired with its file in an import', () =>
    withFolder(async (folder) => {
      const files = { 'a.JPG': await jpeg(), 'a.xmp': xmp('herring'), 'b.jpg': await jpeg(), 'b.jpg.XMP': xmp('cod') };
      for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
      const { baseUrl, apiKey } = tenant.connection;
      expect((await safelight(['import', folder, '--url', baseUrl, '--key', apiKey, '--no-wait'])).code).toBe(0);
      await eventually(async () =>
        expect([await tenant.find('herring'), await tenant.find('cod')]).toEqual([['a.JPG'], ['b.jpg']]),
      );
      expect((await tenant.get('/v1/assets')).body.data).toHaveLength(2);
    }));
});

describe('a picture of a rarer kind', () => {
  it.each([
    ['from 0 to 1', [0, 1]],
    ['from 0 to 255', [0, 255]],
    ['of an instrument', [-40, 8000]],
  ])('in floating point %s runs from black to white', async (_, range) => {
    const data = Buffer.from(Float32Array.from({ length: 64 }, (_, at) => range[at >> 5]).buffer);
    const { colourAt } = await tenant.picture(
      await tenant.store(tiff({ 256: 8, 257: 8, 258: 32, 262: 1, 339: 3 }, data)),
      'fmt=png',
    );
    expect([colourAt(0.5, 0.1), colourAt(0.5, 0.9)]).toEqual(['black', 'white']);
  });

  it('has no pages where its TIFF only holds smaller copies', async () =>
    expect(
      (await tenant.store(await solid(600, 600, 'red').tiff({ pyramid: true, tile: true }).toBuffer())).pageCount,
    ).toBeNull());

  it('is refused from its header when too large, and kept with the reason when damaged', async () => {
    const header = Buffer.from(`3842505300010000000000000003${'00007530'.repeat(2)}00080003${'00'.repeat(14)}`, 'hex');
    const damaged = (await makeMedia('-f lavfi -i testsrc=s=640x480 -frames:v 1', 'jxl')).subarray(0, 400);
    const reasonOf = async (bytes) => {
      const { status, stages } = await tenant.store(bytes);
      return [status, stages.probe.reason ?? stages.proxies.reason];
    };
    expect(await reasonOf(header)).toEqual(['completed', expect.stringMatching(/30000 × 30000, past the limit/)]);
    expect(await reasonOf(damaged)).toEqual(['completed', expect.stringMatching(/damaged/)]);
    expect(await tenant.render(await tenant.store(Buffer.concat([header, header])), 'w=10')).toMatchObject(
      refusal(400, /cannot be rendered/),
    );
  });
});

describe('a document', () => {
  const office = 'http://schemas.openxmlformats.org';
  const zip = (parts) =>
    Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));

  it("of slides gives the speaker's notes", async () => {
    const page = (root, text) =>
      `<p:${root} xmlns:p="${office}/presentationml/2006/main" xmlns:a="${office}/drawingml/2006/main"><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:${root}>`;
    const links = (type, target) =>
      `<Relationships xmlns="${office}/package/2006/relationships"><Relationship Id="r1" Type="${office}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
    const slides = zip({
      'ppt/presentation.xml': `<p:presentation xmlns:p="${office}/presentationml/2006/main"/>`,
      'ppt/slides/slide1.xml': page('sld', 'Spring plans'),
      'ppt/slides/_rels/slide1.xml.rels': links('notesSlide', '../notesSlides/notesSlide1.xml'),
      'ppt/notesSlides/notesSlide1.xml': page('notes', 'Mention the ferry'),
    });
    expect((await tenant.store(slides, { name: 'plans.pptx' })).ai.text).toMatch(/Spring plans.*Mention the ferry/s);
  });

  it('with pages is found on the right one', async () => {
    await tenant.store(
      Buffer.from(String.raw`{\rtf1\ansi The first page is about apples.\par\page The second is about quinces.\par}`),
    );
    expect((await tenant.post('/v1/search', { query: 'quinces' })).body.results[0].moments).toMatchObject([
      { page: 2 },
    ]);
  });

  it('says where a limit cut its text short', async () => {
    const line = 'many words '.repeat(7);
    const { stages } = await tenant.store(makePdf(Array(110).fill(`${line}) Tj /F1 0.01 Tf (${line.repeat(130)}`)));
    expect(stages.text).toEqual({
      status: 'done',
      reason: expect.stringMatching(/first 1000000 characters, which end on page \d+ of 110/),
    });
    expect((await tenant.store(Buffer.from(line.repeat(14_000)))).stages.text.reason).toMatch(
      /first 1000000 characters are searched/,
    );
  });

  it('that is an e-mail in HTML gives its subject and words, and says what it leaves out', async () => {
    const mail = [
      ...[
        'From: Ann <ann@example.com>',
        'Subject: =?iso-8859-1?q?Gr=FC=DFe?=',
        'MIME-Version: 1.0',
        'Content-Type: multipart/mixed; boundary=b',
        '',
      ],
      ...['--b', 'Content-Type: text/html; charset=iso-8859-2', '', '<meta charset="iso-8859-2"><p>Poci\xb1g</p>'],
      ...[
        '--b',
        'Content-Disposition: attachment; filename=plan.pdf',
        'Content-Type: application/pdf',
        '',
        'x',
        '--b--',
      ],
    ];
    const { ai, stages } = await tenant.store(Buffer.from(mail.join('\r\n'), 'latin1'));
    expect([ai.text, stages.text.reason]).toEqual([
      'Grüße\nAnn ann@example.com\nPociąg\nplan.pdf',
      expect.stringContaining('attachments'),
    ]);
  });

  it('that is damaged fails its stage with the reason', async () =>
    expect((await tenant.store(Buffer.from(`PK\x03\x04${'\0'.repeat(99)}`), { name: 'a.epub' })).stages.text).toEqual({
      status: 'failed',
      reason: expect.stringContaining('damaged'),
    }));
});

it('adds up the duration of transport streams that were joined, and seeks across the join', async () => {
  const part = (colour) => makeMedia(`-f lavfi -i color=${colour}:s=64x48:d=4 -c:v libx264`, 'ts');
  const asset = await tenant.store(Buffer.concat([await part('red'), await part('blue')]));
  expect([asset.duration, (await tenant.picture(asset, 'time=6')).colourAt(0.5, 0.5)]).toEqual([
    expect.closeTo(8, 1),
    'blue',
  ]);
});
