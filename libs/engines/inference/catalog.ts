import type { Settings } from '#platform';
import { passageModel, pictureModel } from './embedding-models.js';
import { pinned as file, type Model } from './model.js';

/** The default of each setting that names a model, but for those that make vectors. */
const defaults = {
  faceDetectionModel: {
    name: 'opencv/face_detection_yunet',
    revision: 'main',
    licence: 'MIT',
    files: [
      file(
        'face_detection_yunet_2023mar.onnx',
        232_589,
        '8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4',
      ),
    ],
  },
  faceRecognitionModel: {
    name: 'opencv/face_recognition_sface',
    revision: 'main',
    licence: 'Apache-2.0',
    files: [
      file(
        'face_recognition_sface_2021dec.onnx',
        38_696_353,
        '0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79',
      ),
    ],
  },
  ocrModel: {
    name: 'RapidAI/rapidocr',
    revision: '3.10.0',
    licence: 'Apache-2.0',
    wheel: file(
      'rapidocr-3.10.0-py3-none-any.whl',
      27_288_134,
      '2fc34e26cd0f48514804a94f8832283039c7334076bff60768b1fed9ad068050',
    ),
    files: [{ name: 'PP-OCRv6_det_small.onnx' }, { name: 'PP-OCRv6_rec_small.onnx' }],
  },
  captionModel: {
    name: 'HuggingFaceTB/SmolVLM-256M-Instruct',
    revision: 'd039ab0d4b9311b617e8ffec1d06c8464364aeb3',
    licence: 'Apache-2.0',
    files: [
      file('model.safetensors', 513_028_808, '74dea5904032e5ae99a2e0eef5179e6ac0f1dedc3ab0c7c2a5d4d387c843203e'),
      file('tokenizer.json', 3_548_256, '5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a'),
      file('config.json', 7353, 'b70fb4bfde88df9eeebc9d8ff523733b8bf70d6c9b06c610325960e06ae9db52'),
    ],
  },
  summaryModel: {
    name: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    licence: 'Apache-2.0',
    files: [
      file('model.safetensors', 723_674_912, 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e'),
      file('tokenizer.json', 2_104_556, '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c'),
      file('config.json', 846, '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee'),
    ],
  },
  speechModel: {
    name: 'openai/whisper-base',
    revision: 'e37978b90ca9030d5170a5c07aadb050351a65bb',
    licence: 'Apache-2.0',
    files: [
      file('model.safetensors', 290_403_936, '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b'),
      file('tokenizer.json', 2_480_466, '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566'),
      file('config.json', 1983, 'a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1'),
    ],
  },
  speechDetectionModel: {
    name: 'snakers4/silero-vad',
    revision: '6.3',
    licence: 'MIT',
    wheel: file(
      'silero_vad-6.3-py3-none-any.whl',
      7_169_709,
      '4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90',
    ),
    files: [{ name: 'silero_vad_16k_sequence.onnx' }],
  },
  rerankingModel: {
    name: 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1',
    revision: '1427fd652930e4ba29e8149678df786c240d8825',
    licence: 'Apache-2.0',
    files: [
      file('model.safetensors', 470_592_698, '5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4'),
      file('tokenizer.json', 17_082_660, '62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626'),
      file('config.json', 891, 'cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77'),
    ],
  },
  cutoutModel: {
    name: 'onnx-community/BiRefNet_lite-ONNX',
    revision: 'de15b22ba131738a16dff04aab8bdf8dc32e3ac1',
    licence: 'MIT',
    files: [file('onnx/model.onnx', 224_005_088, '5600024376f572a557870a5eb0afb1e5961636bef4e1e22132025467d0f03333')],
  },
  // Without one, the image-text model moderates.
  moderationModel: {
    name: 'none',
    revision: 'main',
    licence: '',
    files: [{ name: 'model.onnx' }, { name: 'safelight.json' }],
  },
} satisfies Partial<Record<keyof Settings, Model>>;

export type ModelSetting = keyof typeof defaults;
export const modelSettings = Object.keys(defaults) as ModelSetting[];

export const filesOf = (setting: ModelSetting): string[] => defaults[setting].files.map(({ name }) => name);

/** Another model than the default must have files of the same names. They are taken from its main branch, unchecked. */
export function modelFor(setting: ModelSetting, settings: Pick<Settings, ModelSetting>): Model {
  const name = settings[setting];
  if (name === defaults[setting].name) return defaults[setting];
  const files = filesOf(setting).map((file) => ({ name: file }));
  return { name, revision: 'main', licence: '', files };
}

/** Every model that the settings call for. */
export function configuredModels(
  settings: Pick<Settings, ModelSetting | 'embeddingModel' | 'passageModel' | 'modelManifests'>,
): Model[] {
  const others = modelSettings.map((setting) => modelFor(setting, settings));
  return [pictureModel(settings), passageModel(settings), ...others].filter(({ name }) => name !== 'none');
}
