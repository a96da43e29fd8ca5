import { IdParam, NotFound, parseId } from '#platform';

export const assetNotFound = (): NotFound => new NotFound('Asset not found');

export const parseAssetId = (text: string): string => parseId(text, assetNotFound);

export const AssetId = (name?: string): ParameterDecorator => IdParam(assetNotFound, name);
