import { Injectable } from '@nestjs/common';
import { assertReleased, assetNotFound, awaitGates, type ServedAsset } from '#assets';
import { BadInput, Forbidden, isUuid, NotFound, parseRemoteUrl, requester, Unauthorized, visitorOf } from '#platform';
import { signingKeysOf, type Caller, type Tenant } from '#tenants';
import { isRemote } from '../parameters/layers.js';
import { isGenerative, pairsOf, parseRequest, type Pairs, type RenderRequest } from '../parameters/request.js';
import { AssetAccessLookup } from './asset-access-lookup.js';
import { valueOf, verify, type Verdict } from './signature.js';

/** A delivery URL as it was asked for, and the credential that came with it. */
export interface DeliveryRequest {
  path: string;
  pairs: Pairs;
  caller?: Caller;
  /** Of the page that asks, if it is another than ours. */
  origin?: string;
}

/** What a request is allowed to have. */
export interface Authorization {
  tenant: Tenant;
  request: RenderRequest;
  signed: boolean;
  /** It has a valid signature or a credential. */
  authorized: boolean;
  /** The tenant's assets that are laid over the picture, by id. */
  overlays: Map<string, ServedAsset>;
  /** Names for a CDN's purge, of everything but the asset itself. */
  tags: string[];
}

type Owner = Pick<Caller, 'tenant' | 'confinedTo'>;

const isOwnedBy = ({ tenant, confinedTo }: Owner, { tenantId, userId }: ServedAsset): boolean =>
  tenantId === tenant && userId === (confinedTo ?? userId);

/** A visitor takes its turns among the tenant's. A token's render comes here as a signed URL, which is counted by its owner too. */
function placeVisitor({ id }: Tenant, owner?: string): void {
  const visitor = requester.current();
  if (visitor?.party.tenant === '') visitor.party = visitorOf(id, visitor.party, owner);
}

const problems = {
  missing: 'it has no sig',
  invalid: 'its sig does not match its path and parameters',
  expired: 'its signature has expired',
  valid: '',
};

/** The access rules of delivery. The API and the edge both apply all of them, before any cache or work. */
@Injectable()
export class DeliveryAuthorizer {
  constructor(private readonly lookup: AssetAccessLookup) {}

  async toAsset(id: string, incoming: DeliveryRequest): Promise<Authorization & { asset: ServedAsset }> {
    const { asset, tenant } = await this.find(id, incoming.caller);
    const verdict = verify(signingKeysOf(tenant), incoming.path, incoming.pairs, Date.now());
    if (verdict !== 'valid' && (tenant.strict || asset.requiresSignature))
      throw new Forbidden(`This URL must be signed, and ${problems[verdict]}`);
    placeVisitor(tenant, verdict === 'valid' ? asset.userId : undefined);
    return { asset, ...(await this.admit(tenant, incoming, verdict)) };
  }

  /** For a tenant that could sign any URL of the asset for itself. */
  async toOwner(
    id: string,
    { pairs, caller }: { pairs: Pairs; caller: Owner },
  ): Promise<Authorization & { asset: ServedAsset }> {
    const { asset, tenant } = await this.find(id, caller);
    return { asset, ...(await this.admit(tenant, { pairs, caller }, 'valid')) };
  }

  /** A signed URL for a remote picture names its tenant, as no asset does. */
  async toRemote(incoming: DeliveryRequest): Promise<Authorization & { url: URL }> {
    const id = incoming.caller?.tenant ?? valueOf(incoming.pairs, 'tenant') ?? '';
    const tenant = isUuid(id) ? await this.lookup.tenant(id.toLowerCase()) : undefined;
    const verdict = tenant ? verify(signingKeysOf(tenant), incoming.path, incoming.pairs, Date.now()) : 'missing';
    if (!tenant || (!incoming.caller && verdict !== 'valid'))
      throw new Unauthorized(`Fetching needs a credential or a signature, and ${problems[verdict]}`);
    if (tenant.strict && verdict !== 'valid') throw new Forbidden(`This URL must be signed, and ${problems[verdict]}`);
    placeVisitor(tenant);
    return {
      url: parseRemoteUrl(valueOf(incoming.pairs, 'url') ?? ''),
      ...(await this.admit(tenant, incoming, verdict)),
    };
  }

  /** Also for pre-warming, which the asset's owner asked for, and which counts as signed. */
  async admit(
    tenant: Tenant,
    { pairs, caller }: { pairs: Pairs; caller?: Owner },
    verdict: Verdict,
  ): Promise<Authorization> {
    const alias = valueOf(pairs, 't');
    const named = alias ? await this.lookup.transformation(tenant.id, alias) : undefined;
    if (alias && !named) throw new BadInput(`t must be the alias of a named transformation, got ${alias.slice(0, 60)}`);
    const expanded = [...pairsOf(named?.commands ?? {}), ...pairs];

    const signed = verdict === 'valid';
    const authorized = signed || caller !== undefined;
    const request = authorized || !isGenerative(expanded) ? parseRequest(expanded) : undefined;
    if (!request || (request.needsAuthorization && !authorized))
      throw new Unauthorized(`These parameters need a credential or a signature, and ${problems[verdict]}`);

    if (request.backgroundId) {
      const { assetId } = await this.lookup.background(tenant.id, request.backgroundId);
      request.edits.backdrop = assetId;
      request.images = [...request.images, assetId];
    }
    const overlays = new Map<string, ServedAsset>();
    // What the organization has put in a named transformation, such as its logo, is for all its users.
    const shared = named && caller?.confinedTo ? parseRequest(pairsOf(named.commands)).images : [];
    for (const id of request.images.filter((image) => !isRemote(image))) {
      const confinedTo = shared.includes(id) ? undefined : caller?.confinedTo;
      overlays.set(id, await this.overlay({ tenant: tenant.id, confinedTo }, id, signed));
    }
    const tags = [
      `tenant-${tenant.id}`,
      ...(named ? [`transformation-${named.id}`] : []),
      ...[...overlays.keys()].map((id) => `asset-${id}`),
    ];
    return { tenant, request, signed, authorized, overlays, tags };
  }

  private async find(id: string, owner?: Owner): Promise<{ asset: ServedAsset; tenant: Tenant }> {
    const asset = await awaitGates(async () => {
      const found = await this.lookup.asset(id);
      return !owner || (found && isOwnedBy(owner, found)) ? found : undefined;
    });
    if (!asset.deliverable) throw new NotFound('This asset failed ingest, so it cannot be delivered');
    const tenant = await this.lookup.tenant(asset.tenantId);
    if (!tenant) throw assetNotFound();
    return { asset, tenant };
  }

  /** An overlay shows its asset's pixels, so it is held to that asset's rules. */
  private async overlay(owner: Owner, id: string, signed: boolean): Promise<ServedAsset> {
    const asset = await awaitGates(async () => {
      const found = await this.lookup.asset(id);
      if (!found || !isOwnedBy(owner, found) || found.trashedAt)
        throw new NotFound(`The watermark, layer or mask asset ${id} was not found`);
      return assertReleased(found);
    });
    if (asset.requiresSignature && !signed)
      throw new Forbidden(`This URL must be signed, because the watermark, layer or mask asset ${id} requires it`);
    if (!asset.deliverable || !asset.picture)
      throw new BadInput(`The watermark, layer or mask asset ${id} is not a picture`);
    return asset;
  }
}
