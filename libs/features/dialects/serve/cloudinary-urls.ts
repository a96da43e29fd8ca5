import { LRUCache } from 'lru-cache';
import { Injectable } from '@nestjs/common';
import { faultOfPath, type ServedAsset } from '#assets';
import { CachedAccessLookup } from '#delivery';
import type { TenantId } from '#platform';
import { CredentialRepository } from '../account/credential.repository.js';
import { namedTag, NamedTransformations } from '../account/named-transformations.js';
import { ResourceRepository } from '../api/resources/resource.repository.js';
import { parseAddress, type CloudinaryAddress } from '../urls/cloudinary/address.js';
import { isFormat } from '../urls/cloudinary/formats.js';
import { resourceTypeOf, suffixedPath, type Namespace } from '../urls/cloudinary/public-ids.js';
import { namesIn } from '../urls/cloudinary/steps.js';
import { translateCloudinary, type Transformation } from '../urls/cloudinary/translate.js';
import { cloudinarySignatures, isSameSecret } from '../urls/signatures.js';
import type { FileFacts, Wishes } from '../urls/wishes.js';
import { verdictOn, type DialectUrl, type Naming } from './dialect-url.js';

/** Reads Cloudinary's delivery URLs, with the tenant's secrets and named transformations. */
@Injectable()
export class CloudinaryUrls {
  /** A site has a few chains of steps for all of its files. */
  private readonly translations = new LRUCache<string, Wishes>({ max: 500 });

  constructor(
    private readonly lookup: CachedAccessLookup,
    private readonly credentials: CredentialRepository,
    private readonly transformations: NamedTransformations,
    private readonly resources: ResourceRepository,
  ) {}

  /** `path` is what follows the cloud name. */
  async read(tenant: TenantId, path: string): Promise<DialectUrl> {
    const address = parseAddress(path);
    const { publicId, extension, fetched, signature } = address;
    const signer = await this.signerOf(tenant, signature);
    const { tags, ...transformation } = await this.ofSteps(tenant, address);
    return {
      verdict: verdictOn(signature, signer !== undefined),
      file: fetched === undefined ? naming(publicId, extension, address) : { fetched },
      ...transformation,
      isVerbatim: address.resourceType === 'raw' ? (asset) => this.isRawMedia(asset) : undefined,
      tags: signer ? [...tags, `key-${signer}`] : tags,
    };
  }

  async ofSteps(tenant: TenantId, transformation: Transformation): Promise<Omit<DialectUrl, 'verdict' | 'file'>> {
    const names = namesIn(transformation.steps);
    if (names.length === 0)
      return { translate: (facts) => this.translated(transformation, facts), overlayNamed, tags: [] };
    const read = (): ReturnType<NamedTransformations['usedBy']> =>
      this.transformations.usedBy(tenant, transformation.steps);
    const named = await this.lookup.remember(`steps/${tenant}/${names.join()}`, tenant, read, Boolean);
    return {
      translate: (facts) => translateCloudinary(transformation, named, facts),
      overlayNamed,
      tags: [namedTag(tenant)],
    };
  }

  /** Of steps that name no transformation, and so mean the same for every tenant. */
  private translated(transformation: Transformation, facts?: FileFacts): Wishes {
    const key = JSON.stringify([transformation.steps, transformation.resourceType, transformation.extension, facts]);
    const wishes = this.translations.get(key) ?? translateCloudinary(transformation, () => undefined, facts);
    this.translations.set(key, wishes);
    return wishes;
  }

  /** A picture or a video that was uploaded as raw. Another keeps its metadata from strangers at a raw URL too. */
  private async isRawMedia({ tenantId, id, mimeType }: ServedAsset): Promise<boolean> {
    if (resourceTypeOf(mimeType) === 'raw') return false;
    const read = async (): Promise<boolean> => (await this.resources.byIds(tenantId, [id]))[0]?.resourceType === 'raw';
    return this.lookup.remember(`raw/${id}`, id, read, Boolean);
  }

  /** The id of the key whose secret made the signature. */
  private async signerOf(tenant: TenantId, signature: CloudinaryAddress['signature']): Promise<string | undefined> {
    if (!signature) return undefined;
    const credentials = await this.lookup.remember(
      `cloudinary/${tenant}`,
      tenant,
      () => this.credentials.live(tenant),
      Boolean,
    );
    const signs = (secret: string): boolean =>
      signature.covers.some((text) =>
        cloudinarySignatures(text, secret).some(
          (expected) => expected.length === signature.given.length && isSameSecret(signature.given, expected),
        ),
      );
    return credentials.find(({ scopes, apiSecret }) => scopes.includes('read') && signs(apiSecret))?.keyId;
  }
}

/** A source's files keep their extensions in their paths, and those of Cloudinary's own host have none. */
function naming(publicId: string | undefined, extension: string | undefined, namespace: Namespace): Naming {
  if (publicId === undefined) return { paths: [] };
  const { resourceType, type } = namespace;
  const isOfType = ({ mimeType }: ServedAsset): boolean =>
    resourceType === 'raw' || (resourceTypeOf(mimeType) === 'video') === (resourceType === 'video');
  const whole = extension ? [`${publicId}.${extension}`] : [];
  return {
    // Most URLs name a public file at its plain path, and need only one look.
    known: async (at) => {
      const plain = await at(publicId);
      const suiting = plain && isOfType(plain) ? plain : undefined;
      if (suiting && resourceType !== 'raw' && type === 'upload' && !suiting.requiresSignature) return suiting;
      return (await at(suffixedPath(publicId, namespace))) ?? suiting ?? (whole[0] ? at(whole[0]) : undefined);
    },
    paths: [publicId, ...whole],
    accepts: isOfType,
  };
}

function overlayNamed(name: string): Naming {
  const [, stem, ending] = /^(.+)\.(\w{1,5})$/s.exec(name) ?? [];
  const extension = ending && isFormat(ending) ? ending : undefined;
  const publicId = extension ? stem : name;
  return naming(faultOfPath(name) ? undefined : publicId, extension, { resourceType: 'image', type: 'upload' });
}
