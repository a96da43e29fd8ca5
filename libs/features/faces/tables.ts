import { partOf, type Tables } from '#platform';

export const facesTables: Tables = { face: partOf('asset', "faces and their names are in the asset's record") };
