import sharp from 'sharp';
import { refusal } from '../support/client.js';
import { lighthouse, solid, unique } from '../support/pictures.js';
import { describeWithSamples, sample } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
let tenant;
beforeEach(async () => (tenant = await stack.tenant()));

const filtered = async (filters) => (await tenant.find('', { filters })).sort();
const byMeaning = (query, more = {}) => tenant.find(query, { mode: 'ai', ...more });

describe('filters', () => {
  it('keep to a dominant colour', async () => {
    const colours = {
      sky: '#6fa8dc',
      brick: '#b23a2e',
      lawn: '#4c8c2b',
      night: '#101014',
      snow: '#f4f4f6',
      lemon: '#ecd93c',
    };
    for (const [name, colour] of Object.entries(colours)) {
      const input = await solid(10, 60, 'red').png().toBuffer();
      await tenant.store(
        await solid(100, 60, colour)
          .composite([{ input, left: 0, top: 0 }])
          .png()
          .toBuffer(),
        { name },
      );
    }
    const wanted = {
      Blue: 'sky',
      red: 'brick',
      green: 'lawn',
      black: 'night',
      white: 'snow',
      yellow: 'lemon',
      '#4a8a30': 'lawn',
      purple: '',
    };
    for (const [color, name] of Object.entries(wanted))
      expect([color, (await filtered({ color })).join()]).toEqual([color, name]);
  });
});

it('names what it ignored in a body, a query or a form, and nothing else', async () => {
  const named = ({ body }) => body.warnings?.map((warning) => warning.split(':')[0]).sort();
  const filters = { colour: 'red', metadata: { anything: 1 }, anyOf: [{ lens: '50mm' }] };
  expect(named(await tenant.post('/v1/search?pages=2', { q: 'dog', filters }))).toEqual([
    'filters.anyOf.0.lens',
    'filters.colour',
    'pages',
    'q',
  ]);
  expect(named(await tenant.send('1', { album: 'x', metadata: { free: 1 }, config: { autoTag: false } }))).toEqual([
    'album',
    'config.autoTag',
  ]);
  expect(named(await tenant.get('/v1/assets?tags=x'))).toEqual(['tags']);
  expect(named(await tenant.post('/v1/search', { query: 'dog', filters: { tags: ['x'] } }))).toBeUndefined();
});

describe('a search by meaning', () => {
  it('finds a text from a query in another language', async () => {
    const texts = {
      de: 'Die Hafenbrücke wird ab Montag für drei Wochen gesperrt, weil ihre Stahlseile ausgetauscht werden müssen.',
      es: 'Para hacer una tortilla, fríe las patatas con cebolla, añade los huevos batidos y cuájala a fuego lento.',
      ru: 'Врачи советуют делать прививку от гриппа каждую осень, особенно пожилым людям и детям.',
      en: 'The home team won the football final on penalties, after the goalkeeper had saved two shots.',
    };
    for (const [name, text] of Object.entries(texts)) await tenant.upload(Buffer.from(text), { name: `text.${name}` });
    const queries = {
      de: 'bridge closed for repairs',
      es: 'potato omelette recipe',
      ru: 'flu vaccination',
      en: 'кто выиграл футбольный финал',
    };
    for (const [name, query] of Object.entries(queries)) expect(await byMeaning(query)).toEqual([`text.${name}`]);
  });

  it('finds the note that answers a short question, and none for what no note answers', async () => {
    const notes = {
      1: 'Die Kündigungsfrist für die Wohnung beträgt drei Monate. Die Kündigung muss schriftlich erfolgen.',
      2: 'Garbanzos: dejar en remojo doce horas, escurrir y cocer en agua con sal y laurel durante hora y media.',
      3: 'Le train pour Lyon part à huit heures de la voie 4. Les billets sont dans le tiroir.',
    };
    for (const [name, text] of Object.entries(notes)) await tenant.upload(Buffer.from(text), { name });
    const answers = {
      'notice period for a flat': '1',
      'how to cook chickpeas': '2',
      去里昂的火车几点出发: '3',
      'who was the architect of the main railway station of Marseille': '',
      submarine: '',
    };
    for (const [query, name] of Object.entries(answers))
      expect([query, (await byMeaning(query)).join()]).toEqual([query, name]);
  });

  it('takes a date for the time of capture, or for what a text speaks of', async () => {
    for (const year of [2022, 2023])
      await tenant.upload(
        Buffer.from(`In ${year} our sales grew by a tenth, and revenue reached four million euros.`),
        { name: `${year % 10}` },
      );
    const photo = await tenant.upload(await lighthouse(), { name: 'IMG_2023.jpg' });
    await tenant.patch(`/v1/assets/${photo.id}`, { captureDate: '2021-05-01T10:00:00Z' });
    await tenant.upload(Buffer.from('All my troubles'), { name: 'Yesterday.txt' });
    const queries = ['revenue in 2023', 'lighthouse in 2023', 'lighthouse in 2021', 'yesterday'];
    expect(await Promise.all(queries.map((query) => byMeaning(query)))).toEqual([
      ['3'],
      [],
      ['IMG_2023.jpg'],
      ['Yesterday.txt'],
    ]);
  });

  it('puts the invoice with the number first', async () => {
    for (const number of ['4711', '4712', '4713'])
      await tenant.upload(Buffer.from(`Invoice INV-2024-${number} for garden work. Please pay within 30 days.`), {
        name: number.at(-1),
      });
    for (const query of ['INV-2024-4712', 'invoice inv-2024-4712', 'the bill with the number INV-2024-4712'])
      expect((await byMeaning(query))[0]).toBe('2');
  });
});

describeWithSamples('a phrase', () => {
  it('lifts the people, places and tags in it', async () => {
    const config = { auto_tag: true };
    const [portrait] = await Promise.all(
      ['faces/person-a-1-portrait.jpg', 'faces/person-b-2-standing.jpg', 'photos/dog-and-woman.jpg'].map((path) =>
        tenant.upload(path, { config }),
      ),
    );
    await tenant.upload('photos/dog-beagle.jpg', { tags: 'Summer Trip' });
    await tenant.upload('exif/offset-plus3-gps-helsinki.jpg');
    await tenant.call('PUT', `/v1/rekognition/faces/${portrait.ai.faces[0].faceId}`, { name: 'Anna Berg' });
    await stack.idle(tenant);

    expect((await byMeaning('photos of anna'))[0]).toBe('person-a-1-portrait.jpg');
    expect((await byMeaning('Anna in a suit and tie'))[0]).toBe('person-a-1-portrait.jpg');
    expect((await byMeaning('Anna smiling'))[0]).toBe('person-a-1-portrait.jpg');
    expect(await byMeaning('Anna with a dog')).not.toContain('person-a-1-portrait.jpg');
    expect((await byMeaning('a dog on our summer trip'))[0]).toBe('dog-beagle.jpg');
    expect((await byMeaning('pictures from Finland'))[0]).toBe('offset-plus3-gps-helsinki.jpg');
  });
});

describe('a search by picture', () => {
  const search = (bytes, body) => {
    const form = new FormData();
    if (bytes) form.set('file', new Blob([bytes]), 'query');
    if (body) form.set('body', typeof body === 'string' ? body : JSON.stringify(body));
    return tenant.post('/v1/search/image', form);
  };

  it('finds what looks like it, within its filters, and keeps nothing', async () => {
    await tenant.upload(await lighthouse(), { name: 'coast' });
    await tenant.upload(await solid(90, 60, 'green').png().toBuffer(), { name: 'plain', tags: 'x' });
    const [before, query] = [
      await stack.storedKeys(tenant),
      await sharp(await lighthouse())
        .resize(200)
        .webp()
        .toBuffer(),
    ];
    expect((await search(query, { minScore: 0.9 })).body).toMatchObject({
      results: [{ originalName: 'coast' }],
      total: 1,
      cost: '$0.0010',
    });
    expect((await search(query, { filters: { tags: ['x'] } })).body.results).toMatchObject([{ originalName: 'plain' }]);
    expect(await stack.storedKeys(tenant)).toEqual(before);
  });

  it('says what is wrong', async () => {
    expect(await search(undefined, {})).toMatchObject(refusal(400, /^file: is missing/));
    expect(await search('not a picture')).toMatchObject(refusal(400, /picture/));
    expect(await search('x', '{')).toMatchObject(refusal(400, /JSON in the "body" part/));
    expect(await search(Buffer.alloc(41 * 1024 ** 2))).toMatchObject(refusal(413, /limit/));
    expect(await tenant.post('/v1/search/image', {})).toMatchObject(refusal(400, /multipart/));
    expect(await stack.storedKeys(tenant)).toEqual([]);
  });
});

describeWithSamples('duplicates', () => {
  it('are the copies of one picture, best first, and not other shots or other tenants', async () => {
    const photo = await sharp(sample('photos/dog-beagle.jpg')).resize(800, 600).jpeg({ quality: 95 }).toBuffer();
    const patch = await sharp(photo).extract({ left: 0, top: 0, width: 120, height: 120 }).negate().toBuffer();
    const files = {
      small: await sharp(photo).resize(300).webp({ quality: 50 }).toBuffer(),
      original: photo,
      cropped: await sharp(photo).extract({ left: 70, top: 10, width: 700, height: 540 }).toBuffer(),
      changed: await sharp(photo)
        .composite([{ input: patch, left: 600, top: 400 }])
        .toBuffer(),
      other: sample('photos/dog-and-woman.jpg'),
    };
    const assets = await Promise.all(Object.entries(files).map(([name, bytes]) => tenant.upload(bytes, { name })));
    await (await stack.tenant()).upload(unique(photo));
    const groups = async () =>
      (await tenant.get('/v1/duplicates')).body.groups.map((group) => group.assets.map((asset) => asset.originalName));
    expect(await groups()).toEqual([['original', 'cropped', 'small']]);
    await tenant.delete(`/v1/assets/${assets[1].id}`);
    expect(await groups()).toEqual([['cropped', 'small']]);
  });
});
