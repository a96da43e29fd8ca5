import { readdirSync } from 'node:fs';
import { decode } from '../support/pictures.js';
import { request } from '../support/client.js';
import { describeWithSamples, samplesFolder } from '../support/samples.js';
import { sharedStack } from '../support/stack.js';

const stack = sharedStack();

describeWithSamples('a library of photos', () => {
  let tenant, assets;
  const idOf = (name) => assets.find(({ originalName }) => originalName.startsWith(name)).id;

  beforeAll(async () => {
    tenant = await stack.tenant();
    const others = [
      'orientation/landscape-1.jpg',
      'orientation/landscape-6.jpg',
      'formats/transparent-handwriting.png',
    ];
    const paths = [...readdirSync(`${samplesFolder}/photos`).map((name) => `photos/${name}`), ...others];
    assets = await Promise.all(paths.map((path) => tenant.upload(path)));
  });

  it('gives the dogs for "a dog", and their URLs render', async () => {
    const { body } = await tenant.post('/v1/search', { query: 'a dog', mode: 'ai' });
    expect(body.results.map((hit) => hit.originalName).sort()).toEqual(['dog-and-woman.jpg', 'dog-beagle.jpg']);
    expect(body).toMatchObject({ pagination: { page: 1, limit: 40, total: 2 }, cost: '$0.0010' });
    expect(await decode((await request(`${body.results[0].url}?w=600&fmt=webp`)).bytes)).toMatchObject({
      format: 'webp',
      width: 600,
    });
  });

  it('gives nothing for what is not there, unless the threshold is lowered', async () => {
    expect(await tenant.find('a submarine', { mode: 'ai' })).toEqual([]);
    expect(await tenant.find('a submarine', { mode: 'ai', threshold: 0 })).toHaveLength(assets.length);
    expect(await tenant.find('a dog', { mode: 'ai', threshold: 1 })).toEqual([]);
  });

  it('leaves out what an excluded word means, though no word of the asset says so', async () => {
    await tenant.patch(`/v1/assets/${idOf('dog-and-woman')}`, { tags: ['walk'] });
    expect(await tenant.find('dog -lady', { mode: 'ai' })).toEqual(['dog-beagle.jpg']);
    expect(await tenant.find('dog -"lady" -"walk"', { mode: 'ai' })).toEqual(['dog-beagle.jpg']);
    expect(await tenant.find('dog -"lady"', { mode: 'ai' })).toHaveLength(2);
    expect(await tenant.find('-puppy', { mode: 'ai' })).toEqual(expect.not.arrayContaining(['dog-beagle.jpg']));
  });

  it('sees transparent pictures on white', async () => {
    expect(await tenant.find('handwriting', { mode: 'ai' })).toContain('transparent-handwriting.png');
  });

  it('sorts, pages and narrows the hits above the threshold', async () => {
    const { body } = await tenant.post('/v1/search?limit=1&page=2', { query: 'a dog', mode: 'ai', sort: 'name-asc' });
    expect(body).toMatchObject({ results: [{ originalName: 'dog-beagle.jpg' }], pagination: { total: 2 } });
    expect(await tenant.find('a dog', { mode: 'ai', excludeAssetIds: [idOf('dog-beagle')] })).toEqual([
      'dog-and-woman.jpg',
    ]);
    expect(await tenant.find('a dog', { mode: 'ai', assetIds: [idOf('dog-beagle'), idOf('cat')] })).toEqual([
      'dog-beagle.jpg',
    ]);
  });

  it('finds a turned copy of a picture most similar, and never the picture itself', async () => {
    const { body } = await tenant.get(`/v1/assets/${idOf('landscape-1')}/similar?limit=3`);
    expect(body.results).toHaveLength(3);
    expect(body.results[0].originalName).toBe('landscape-6.jpg');
    expect(body.results.map(({ id }) => id)).not.toContain(idOf('landscape-1'));
    expect((await tenant.get(`/v1/assets/${idOf('landscape-1')}/similar?minScore=0.95`)).body.total).toBe(1);
  });
});
