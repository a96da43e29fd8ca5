import { ImageTextEncoder, InferenceModels, queryCalibrator } from '#inference';
import { dot, liftBest, passageModel, pictureModel, scoreOf } from '#inference/models';
import { loadSettings, manifestSchema, settingsSchema } from '#platform';
import { settings } from '../../../test/support/siglip.js';

const models = new InferenceModels(settings);
afterAll(() => models.onApplicationShutdown());

const notes = {
  lease: 'Die Kündigungsfrist für die Wohnung beträgt drei Monate. Die Kündigung muss schriftlich erfolgen.',
  recipe: 'Cómo cocinar garbanzos: déjalos en remojo toda la noche y cuécelos dos horas a fuego lento.',
  train: 'Le train pour Lyon part à huit heures de la voie 4. Les billets sont dans le tiroir.',
  bees: 'Bees swarm in late spring when the hive is crowded. Inspect the frames weekly for queen cells.',
};

/** Gives a search for the names of the notes that reach the default threshold. */
async function searchWith(model) {
  const encode = (text: string) => models.passages(model).run(text);
  const calibrate = await queryCalibrator(model, encode);
  const stored = await Promise.all(
    Object.entries(notes).map(async ([assetId, note]) => ({ assetId, vector: await encode(note) })),
  );
  return async (text: string) => {
    const query = await encode(text);
    const calibration = calibrate(query);
    const hits = stored.map(({ assetId, vector }) => ({ assetId, cosine: dot(query, vector) }));
    hits.sort((a, b) => b.cosine - a.cosine);
    const relevant = liftBest(calibration, hits).filter(({ cosine }) => scoreOf(calibration, cosine) >= 0.6);
    return relevant.map(({ assetId }) => assetId);
  };
}

describe('with the default passage model', () => {
  let search;
  beforeAll(async () => {
    search = await searchWith(passageModel(loadSettings(settingsSchema.pick({ passageModel: true }))));
  }, 1_200_000);

  it.each([
    ['notice period for a flat', ['lease']],
    ['how to cook chickpeas', ['recipe']],
    ['去里昂的火车几点出发', ['train']],
    ['submarine', []],
    ['who won the world cup in 1998', []],
    ['Wie hoch ist der Everest?', []],
    ['the', []],
  ])('"%s" finds %j', async (query, names) => expect(await search(query)).toEqual(names));
});

it('calibrates a model whose manifest was written for 0.2.0', async () => {
  const name = 'Xenova/all-MiniLM-L6-v2';
  const scale = { midpoint: 0.32, steepness: 16 };
  const manifest = manifestSchema.parse({
    dimensions: 384,
    text: { file: 'onnx/model.onnx', tokens: 256 },
    calibration: { query: scale, shortQuery: scale, similar: scale },
  });
  const search = await searchWith(passageModel({ modelManifests: { [name]: manifest } }, name));
  expect([await search('beekeeping'), await search('submarine')]).toEqual([['bees'], []]);
}, 1_200_000);

it('asks more of a picture for a specific thing than for a broad word or a sentence', async () => {
  const encoder = await ImageTextEncoder.forText(pictureModel({}), settings);
  const calibrate = await queryCalibrator(encoder.model, (text) => encoder.encode(text));
  const midpointOf = async (query: string) => calibrate(await encoder.encode(query)).midpoint;
  const sentence = 'Two girls in yellow raincoats are jumping over a puddle while their father holds an umbrella.';
  const midpoints = await Promise.all(['a photo', 'dog', 'a red sports car', sentence].map(midpointOf));
  await encoder.close();
  expect(midpoints).toEqual([0.078, expect.closeTo(0.082, 2), expect.closeTo(0.093, 5), 0.078]);
}, 1_200_000);
