import { makeMedia, makePdf } from '../support/media.js';
import { jpeg, lighthouse } from '../support/pictures.js';
import { describeWithSamples, samplesFolder } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();
const tenant = await stack.tenant();
const [photo] = await Promise.all([
  tenant.upload(await lighthouse(), { name: 'coast', config: { auto_tag: true } }),
  tenant.upload(
    makePdf([
      'Quarterly revenue grew by twelve percent in Europe.',
      'The keeper climbs the lighthouse each night to light its lamp.',
    ]),
    { name: 'report' },
  ),
  tenant.upload(
    await makeMedia(
      '-f lavfi -i color=gray:s=480x320:d=10 -loop 1 -t 5 -i docs/examples/1.webp -filter_complex [1]scale=480:320,setsar=1[b];[0][b]concat -pix_fmt yuv420p',
      'mp4',
    ),
    { name: 'film' },
  ),
  tenant.upload(Buffer.from('明日は東京タワーへ行きます。 Education at the café (C++).'), { name: 'notes' }),
  tenant.upload(await jpeg(), { name: 'IMG_20220814_holiday.jpg', tags: ['Kowalski', 'dog'] }),
]);
const hits = async (query, more = {}) => (await tenant.post('/v1/search', { query, ...more })).body.results;

describe('a keyword', () => {
  it.each([
    ['0814', ['IMG_20220814_holiday.jpg']],
    ['the QUARTER europe', ['report']],
    ['cafe c++', ['notes']],
    ['東京', ['notes']],
    ['building', ['coast']],
    ['revnue', ['report']],
    ['kowlaski', ['IMG_20220814_holiday.jpg']],
    ['cat', []],
    ['dogs', ['IMG_20220814_holiday.jpg']],
    ['revenue holiday', []],
    ['.*', []],
  ])('"%s" finds %j', async (query, names) => expect(await tenant.find(query)).toEqual(names));

  it('ranks a label above a mention, and says on which page that is', async () => {
    expect(await hits('lighthouse')).toMatchObject([
      { originalName: 'coast' },
      { originalName: 'report', moments: [{ page: 2, text: expect.stringContaining('keeper') }] },
    ]);
  });
});

describe('a query by meaning', () => {
  it('finds a photo, the page of a PDF and the seconds of a video, each once', async () => {
    const found = (await hits('a lighthouse', { mode: 'ai', sort: 'name-asc' })).map(({ originalName, moments }) => [
      originalName,
      moments?.[0],
    ]);
    expect(found).toMatchObject([
      ['coast', undefined],
      ['film', { start: 10, end: 15 }],
      ['report', { page: 2 }],
    ]);
  });

  it('finds a passage that shares no word with it', async () => {
    expect(await hits('company earnings and sales growth', { mode: 'ai' })).toMatchObject([
      { originalName: 'report', moments: [{ page: 1, text: expect.stringContaining('revenue') }] },
    ]);
  });

  it('finds a note in another language, with a score that notes outside the scope do not change', async () => {
    const own = await stack.tenant();
    const note = (text: string, name: string) => own.upload(Buffer.from(text), { name });
    await note('Cómo cocinar garbanzos: déjalos en remojo toda la noche y cuécelos dos horas a fuego lento.', 'recipe');
    await note('Die Kündigungsfrist für die Wohnung beträgt drei Monate.', 'lease');
    const search = async (more = {}) =>
      (await own.post('/v1/search', { query: 'how to cook chickpeas', mode: 'ai', ...more })).body.results;
    const alone = await search();
    expect(alone).toMatchObject([{ originalName: 'recipe' }]);

    const rival = await note('Soak the chickpeas overnight, and simmer them until they are soft.', 'rival');
    expect(await search({ excludeAssetIds: [rival.id] })).toMatchObject([
      { originalName: 'recipe', matchScore: expect.closeTo(alone[0].matchScore, 2) },
    ]);
  });

  it('keeps an exact tag, and shows a change at once', async () => {
    expect((await hits('kowalski', { mode: 'ai' }))[0]).toMatchObject({ tags: ['Kowalski', 'dog'], matchScore: 1 });
    const found = async () =>
      (await hits('a lighthouse', { mode: 'ai', filters: { metadata: { pick: 'yes' } } })).length;
    const counts = [await found()];
    for (const change of [
      () => tenant.patch(`/v1/assets/${photo.id}`, { metadata: { pick: 'yes' } }),
      () => tenant.delete(`/v1/assets/${photo.id}`),
      () => tenant.post(`/v1/assets/${photo.id}/restore`),
    ])
      counts.push(await change().then(found));
    expect(counts).toEqual([0, 1, 0, 1]);
  });
});

describeWithSamples('a recording', () => {
  it('is found at the moment of the words, in both modes', async () => {
    const own = await stack.tenant();
    await own.upload(await makeMedia(`-i ${samplesFolder}/av/speech-english-14s.ogg`, 'flac'), {
      config: { auto_summarize: true },
    });
    const [[byWord], [byMeaning], [byBoth]] = await Promise.all(
      [{ query: 'gown' }, { query: 'she should wear a white dress', mode: 'ai' }, { query: 'gown', mode: 'ai' }].map(
        async (body) => (await own.post('/v1/search', body)).body.results,
      ),
    );
    expect(byWord.moments[0].start).toBeGreaterThan(7);
    expect(byBoth.moments[0]).toEqual(byWord.moments[0]);
    expect(byMeaning.moments[0]).toMatchObject({
      start: expect.closeTo(9, -0.3),
      text: expect.stringContaining('white gown'),
    });
  });
});
