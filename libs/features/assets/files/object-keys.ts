import { extension, lookup } from 'mime-types';
import { isUuid, type StoredFile, type TenantId } from '#platform';
import type { ServedAsset } from '../asset.js';

interface FileKeys {
  /** Everything made from the file lies under this, so removing it leaves nothing behind. */
  prefix: string;
  original: string;
  pdf: string;
  poster: string;
  /** Of the cutout. */
  mask: string;
  /** What a reviewer is shown of a held asset. */
  review: string;
  /** Where a video can be cut without encoding. */
  keyFrames: string;
  /** The folder of a stream. */
  stream: (version: string) => string;
  proxy: (name: string) => string;
  render: (digest: string) => string;
  /** The folder of a render of a video. */
  transcode: (digest: string) => string;
  /** The folder of the pieces in which such a render is sent while it is made. */
  chunks: (digest: string) => string;
  edit: (digest: string) => string;
}

/** Keys hold only ids: never a name that a user chose. */
export function fileKeys({ tenantId, fileId }: { tenantId: TenantId; fileId: string }): FileKeys {
  const prefix = `files/${tenantId}/${fileId}/`;
  return {
    prefix,
    original: `${prefix}original`,
    pdf: `${prefix}pdf`,
    poster: `${prefix}poster`,
    mask: `${prefix}mask`,
    review: `${prefix}review`,
    keyFrames: `${prefix}key-frames`,
    stream: (version) => `${prefix}hls/${version}/`,
    proxy: (name) => `${prefix}proxy-${name}`,
    edit: (digest) => `${prefix}edits/${digest}`,
    render: (digest) => `${prefix}renders/${digest}`,
    transcode: (digest) => `${prefix}renders/${digest}/`,
    chunks: (digest) => `${prefix}renders/${digest}/chunks/`,
  };
}

/** The file that an object belongs to, if any. */
export function fileOfKey(key: string): { tenantId: string; fileId: string } | undefined {
  const [top, tenantId = '', fileId = ''] = key.split('/');
  return top === 'files' && isUuid(fileId) ? { tenantId, fileId } : undefined;
}

/** The id of the file, if this is the key of its original. */
export const fileOfOriginal = (key: string): string | undefined =>
  /^files\/[^/]+\/[^/]+\/original$/.test(key) ? fileOfKey(key)?.fileId : undefined;

/** A replaced file keeps the asset's name, whose ending may be that of the earlier file's type. */
export function fileNameOf({
  originalName,
  mimeType,
  version,
}: Pick<ServedAsset, 'originalName' | 'mimeType' | 'version'>): string {
  const named = originalName.includes('.') && lookup(originalName);
  const ending = extension(mimeType);
  if (version === 1 || !named || named === mimeType || !ending || ending === 'bin') return originalName;
  return originalName.replace(/\.\w+$/, `.${ending}`);
}

export function originalOf(asset: ServedAsset): StoredFile {
  const { size, mimeType, charset, fileId: version } = asset;
  return { key: fileKeys(asset).original, size, mimeType, charset, name: fileNameOf(asset), version };
}
