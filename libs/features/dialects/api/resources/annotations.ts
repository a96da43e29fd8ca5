import { Injectable } from '@nestjs/common';
import { AssetUpdateService, type Annotated, type AssetChanges, type Patch } from '#assets';
import type { Caller } from '#tenants';
import type { Namespace } from '../../urls/cloudinary/public-ids.js';

/** What is kept in an asset's `metadata.cloudinary`. */
export interface Note extends Partial<Namespace> {
  assetFolder?: string;
  displayName?: string;
  createdAt?: number;
  version?: number;
  /** A digest of the tags, context and names that the importer last saw at Cloudinary. */
  imported?: string;
}

/** Each function is given what the asset has. */
export interface Annotation {
  tags?: (tags: string[]) => string[];
  context?: (context: object) => object;
  note?: Note;
}

const objectIn = (value: unknown): object => (typeof value === 'object' && value && !Array.isArray(value) ? value : {});
const defined = (note: Note = {}): Note =>
  Object.fromEntries(Object.entries<unknown>({ ...note }).filter(([, value]) => value !== undefined));

export function annotated(
  asset: Pick<Annotated, 'tags' | 'metadata'>,
  { tags, context, note }: Annotation,
): Required<Pick<AssetChanges, 'tags' | 'metadata'>> {
  const { context: before, cloudinary, ...others } = asset.metadata;
  const after = context ? context(objectIn(before)) : before;
  const noted = { ...objectIn(cloudinary), ...defined(note) };
  const isEmpty = (value: unknown): boolean => value === undefined || JSON.stringify(value) === '{}';
  return {
    tags: [...new Set(tags?.(asset.tags) ?? asset.tags)],
    metadata: { ...others, ...(!isEmpty(after) && { context: after }), ...(!isEmpty(noted) && { cloudinary: noted }) },
  };
}

/** The parameters that are given take the place of what the asset has. */
export function replacing(params: {
  tags?: string[];
  context?: object;
  asset_folder?: string;
  display_name?: string;
  imported?: string;
}): Annotation {
  const { tags, context, asset_folder: assetFolder, display_name: displayName, imported } = params;
  return {
    tags: tags && (() => tags),
    context: context && (() => context),
    note: { assetFolder, displayName, imported },
  };
}

/** Changes tags and context from what each asset has at that moment. Context is the asset's `metadata.context`. */
@Injectable()
export class Annotations {
  constructor(private readonly updates: AssetUpdateService) {}

  async apply(caller: Caller, resources: { id: string }[], annotation: Annotation, patch: Patch = {}): Promise<void> {
    const ids = resources.map(({ id }) => id);
    await this.updates.applyToMany(caller, ids, patch, (asset) => annotated(asset, annotation));
  }
}
