import { ImageTextEncoder, InferenceModels, queryCalibrator } from '#inference';
import { dot, passageModel, pictureModel, scoreOf } from '#inference/models';
import { manifestSchema } from '#platform';
import { settings } from '../../../test/support/siglip.js';

const models = new InferenceModels(settings);
afterAll(() => models.onApplicationShutdown());

async function calibratorOf(model) {
  const encode = (text: string) => models.passages(model).run(text);
  const calibrate = await queryCalibrator(model, encode);
  return async (query: string, passage: string) => {
    const vector = await encode(query);
    return { ...calibrate(vector), score: scoreOf(calibrate(vector), dot(vector, await encode(passage))) };
  };
}

it('calibrates a model whose manifest was written for 0.2.0', async () => {
  const name = 'Xenova/all-MiniLM-L6-v2';
  const scale = { midpoint: 0.32, steepness: 16 };
  const manifest = manifestSchema.parse({
    dimensions: 384,
    text: { file: 'onnx/model.onnx', tokens: 256 },
    calibration: { query: scale, shortQuery: scale, similar: scale },
  });
  const calibrated = await calibratorOf(passageModel({ modelManifests: { [name]: manifest } }, name));
  const note = 'Bees swarm in late spring when the hive is crowded. Inspect the frames weekly for queen cells.';
  const [right, wrong] = [await calibrated('beekeeping', note), await calibrated('submarine', note)];
  expect([right.score >= 0.6, wrong.score >= 0.6, right.midpoint === wrong.midpoint]).toEqual([true, false, false]);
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
