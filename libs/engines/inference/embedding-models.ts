import { manifestSchema, type ModelManifest, type Settings } from '#platform';
import { pinned, type Model, type ModelFile } from './model.js';

/** A model whose vectors are searched: of pictures and queries, or of passages and queries. */
export type EmbeddingModel = Model & ModelManifest;
export type PictureModel = EmbeddingModel & Required<Pick<ModelManifest, 'picture'>>;

type Manifests = Partial<Pick<Settings, 'modelManifests'>>;

export const defaultPictureModel = 'google/siglip2-base-patch16-224';

const siglipPicture = {
  file: 'model.safetensors',
  side: 224,
  mean: [127.5, 127.5, 127.5],
  deviation: [127.5, 127.5, 127.5],
};

const siglip = manifestSchema.parse({
  dimensions: 768,
  picture: siglipPicture,
  text: { file: 'model.safetensors', tokens: 64, padId: 1 },
  calibration: {
    query: { midpoint: 0.0432, steepness: 60 },
    label: { midpoint: 0.035, steepness: 60 },
    similar: { midpoint: 0.62, steepness: 14 },
  },
});

const siglip2 = manifestSchema.parse({
  dimensions: 768,
  picture: siglipPicture,
  text: { file: 'model.safetensors', tokens: 64, padId: 0, lowercase: true },
  calibration: {
    query: { midpoint: 0.078, steepness: 65 },
    specificQuery: { raise: 0.015, from: 0.87, to: 0.57 },
    label: { midpoint: 0.082, steepness: 65 },
    similar: { midpoint: 0.64, steepness: 14.5 },
  },
});

const multilingualSiglip = manifestSchema.parse({
  dimensions: 768,
  picture: { ...siglipPicture, side: 256 },
  text: { file: 'model.safetensors', tokens: 64, padId: 1 },
  calibration: { query: { midpoint: 0.05, steepness: 55 }, similar: { midpoint: 0.688, steepness: 15 } },
});

const miniLm = manifestSchema.parse({
  dimensions: 384,
  text: { file: 'onnx/model.onnx', tokens: 256 },
  calibration: { query: { midpoint: 0.32, steepness: 16 }, similar: { midpoint: 0.45, steepness: 12 } },
});

const granite = manifestSchema.parse({
  dimensions: 384,
  text: { file: 'model.safetensors', tokens: 512, pooling: 'first' },
  calibration: { query: { midpoint: 0.665, steepness: 30 }, similar: { midpoint: 0.62, steepness: 25 } },
});

function listed(name: string, revision: string, manifest: ModelManifest, files: ModelFile[]): EmbeddingModel {
  return { ...manifest, name, revision, licence: 'Apache-2.0', files };
}

export const builtInModels = [
  listed(defaultPictureModel, '75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2', siglip2, [
    pinned('model.safetensors', 1_500_800_904, '612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b'),
    pinned('tokenizer.json', 34_363_039, 'cb9140fae3ac5122c972d37adf83e1248471a38147ad76f8215c8872c6fd8322'),
  ]),
  listed('google/siglip-base-patch16-224', '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed', siglip, [
    pinned('model.safetensors', 812_672_320, '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8'),
    pinned('tokenizer.json', 2_399_357, 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920'),
  ]),
  listed(
    'google/siglip-base-patch16-256-multilingual',
    '8952a4eafcde3cb7ab46b1dd629b33f8784ca9c6',
    multilingualSiglip,
    [
      pinned('model.safetensors', 1_482_553_200, '00df88d823790b34a4d2d0047803ffabd47497ae724fd6659b1533dd793255be'),
      pinned('tokenizer.json', 16_350_281, 'babbf9fed5f505ac6b28fd820b5108ca6882332ce6b921c8d33f8ff69bf841d9'),
    ],
  ),
  listed('ibm-granite/granite-embedding-107m-multilingual', 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5', granite, [
    pinned('model.safetensors', 214_000_232, 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283'),
    pinned('tokenizer.json', 9_081_382, '7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78'),
    pinned('config.json', 697, 'aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf'),
  ]),
  listed('Xenova/all-MiniLM-L6-v2', '751bff37182d3f1213fa05d7196b954e230abad9', miniLm, [
    pinned('onnx/model.onnx', 90_387_606, '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e'),
    pinned('tokenizer.json', 711_661, 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0'),
  ]),
];

/** One that is neither described nor built in must be of the `usual` design, as a fine-tuned copy is. */
function describe(name: string, { modelManifests = {} }: Manifests, usual: ModelManifest): EmbeddingModel {
  const given = modelManifests[name];
  const builtIn = builtInModels.find((model) => model.name === name);
  if (builtIn && !given) return builtIn;
  const manifest = given ?? usual;
  const { picture, text, otherFiles } = manifest;
  const files = new Set([...(picture ? [picture.file] : []), text.file, text.tokenizer, ...otherFiles]);
  return { ...manifest, name, licence: '', files: Array.from(files, (file) => ({ name: file })) };
}

/** By default, the one that the settings name, or else the one that a new installation gets. */
export function pictureModel(
  settings: Manifests & Pick<Settings, 'embeddingModel'>,
  name = settings.embeddingModel ?? defaultPictureModel,
): PictureModel {
  const { picture, ...model } = describe(name, settings, siglip);
  if (!picture) throw new Error(`SAFELIGHT_EMBEDDING_MODEL is ${name}, whose manifest has no "picture"`);
  return { ...model, picture };
}

export function passageModel(
  settings: Manifests & Pick<Settings, 'passageModel'>,
  name = settings.passageModel,
): EmbeddingModel {
  return describe(name, settings, miniLm);
}
