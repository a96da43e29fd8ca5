import { deploymentWide, partOf, type Tables } from '#platform';

export const vectorsTables: Tables = {
  asset_vector: partOf('asset', 'models make it from the file'),
  picture_space: deploymentWide,
  passage_space: deploymentWide,
};
