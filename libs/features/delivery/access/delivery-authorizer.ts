import { Injectable } from '@nestjs/common';
import { assertReleased, assetNotFound, awaitGates, faultOfPath, type ServedAsset } from '#assets';
import {
  BadInput,
  Forbidden,
  isUuid,
  NotFound,
  parseRemoteUrl,
  requester,
  Unauthorized,
  visitorOf,
  type TenantId,
} from '#platform';
import { signingKeysOf, type Caller, type Tenant } from '#tenants';
import { isRemote } from '../parameters/layers.js';
import {
  freeFormKeys,
  isGenerative,
  pairsOf,
  parseRequest,
  withFocalPoint,
  withTailoring,
  type Pairs,
  type RenderRequest,
} from '../parameters/request.js';
import type { Tailoring } from '../parameters/tailoring.js';
import { AssetAccessLookup } from './asset-access-lookup.js';
import { assertDeliverable, GateWaiter } from './gate-waiter.js';
import { valueOf, verify, type Verdict } from './signature.js';

/** A delivery URL as it was asked for, and the credential that came with it. */
export interface DeliveryRequest {
  path: string;
  pairs: Pairs;
  caller?: Caller;
  /** Of the page that asks, if it is another than ours. */
  origin?: string;
  /** The tenant that a path URL names. */
  pathOwner?: TenantId;
  /** `path` is not the one that was asked for, so a link cannot be relative to it. */
  isRewritten?: true;
  /** Where the URL has another syntax than ours. `pairs` then hold those of its wishes that our parameters can state. */
  translation?: Translation;
}

export interface Translation {
  /** On the URL's own kind of signature. */
  verdict: Verdict;
  tailoring?: Tailoring;
  /** As the URL names them, its parameters other than a named transformation, a width and a format. */
  freeForm: string[];
  /** Names for a CDN's purge, of what the translation rests on. */
  tags: string[];
  /** In place of the name that the file was uploaded with. */
  fileName?: string;
  /** The file was uploaded to be given as it is stored, whatever it holds. */
  isVerbatim?: boolean;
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
  /** A lower limit than usual on how long the answer may be cached. */
  maxAge?: number;
}

export type AssetAuthorization = Authorization & { asset: ServedAsset; isDefault?: true };

type Owner = Pick<Caller, 'tenant' | 'confinedTo'>;

type Wish = Pick<DeliveryRequest, 'pairs' | 'translation'> & { caller?: Owner };

const isOwnedBy = ({ tenant, confinedTo }: Owner, { tenantId, userId }: ServedAsset): boolean =>
  tenantId === tenant && userId === (confinedTo ?? userId);

/** A visitor takes its turns among the tenant's. A token's render comes here as a signed URL, which is counted by its owner too. */
function placeVisitor({ id }: Tenant, owner?: string): void {
  const visitor = requester.current();
  if (visitor?.party.tenant === '') visitor.party = visitorOf(id, visitor.party, owner);
}

const withAsset = (authorization: Authorization, asset: ServedAsset): AssetAuthorization => ({
  ...authorization,
  asset,
  request: withFocalPoint(authorization.request, asset.focalPoint),
});

const problems = {
  missing: 'it has no signature',
  invalid: 'its signature does not match its path and parameters',
  expired: 'its signature has expired',
  valid: '',
};

const signatureOf = (tenant: Tenant, { path, pairs, translation }: DeliveryRequest): Verdict =>
  translation?.verdict ?? verify(signingKeysOf(tenant), path, pairs, Date.now());

function verdictOn(tenant: Tenant, incoming: DeliveryRequest, isPrivate: boolean): Verdict {
  const verdict = signatureOf(tenant, incoming);
  if (verdict !== 'valid' && (tenant.strict || isPrivate))
    throw new Forbidden(`This URL must be signed, and ${problems[verdict]}`);
  return verdict;
}

/** Whether a render needs nothing that ingest finds, makes or decides. */
function needsOnlyPixels(
  { config }: ServedAsset,
  { generative, cutout, media, moment, keepsCopyright }: RenderRequest,
): boolean {
  return (
    !config.content_moderation &&
    !cutout &&
    !keepsCopyright &&
    (generative ?? media ?? moment.page ?? moment.time) === undefined
  );
}

/** The access rules of delivery. The API and the edge both apply all of them, before any cache or work. */
@Injectable()
export class DeliveryAuthorizer {
  constructor(
    private readonly lookup: AssetAccessLookup,
    private readonly gates: GateWaiter,
  ) {}

  /** With no id, the URL names nothing. The asset is not `deliverable` if it is a source's, and the request needs only its pixels. */
  async toAsset(id: string | undefined, incoming: DeliveryRequest): Promise<AssetAuthorization> {
    const { caller, pathOwner, pairs } = incoming;
    try {
      const boundTo = pathOwner && valueOf(pairs, 'sig') && valueOf(pairs, 'asset');
      if (!id || (boundTo && boundTo !== id)) throw assetNotFound();
      return await this.toFound(id, incoming, caller);
    } catch (error) {
      if (!(error instanceof NotFound) || !(valueOf(pairs, 'default') ?? valueOf(pairs, 't'))) throw error;
      const tenant = caller?.tenant ?? pathOwner ?? (id ? (await this.lookup.asset(id))?.tenantId : undefined);
      const other = await this.defaultOf(incoming, tenant);
      if (!other) throw error;
      return { ...(await this.toFound(other, incoming, tenant && { tenant })), isDefault: true };
    }
  }

  /** The `default` of a URL or of its named transformation, or else empty. */
  async defaultIn(pairs: Pairs, tenant?: TenantId): Promise<string> {
    const alias = valueOf(pairs, 't');
    const named = alias && tenant ? await this.lookup.transformation(tenant, alias) : undefined;
    return valueOf([...pairsOf(named?.commands ?? {}), ...pairs], 'default') ?? '';
  }

  /** For a path whose file has no asset yet. Throws what that asset's request would, before anything is fetched for it. */
  async toUnseen(tenant: Tenant, incoming: DeliveryRequest, isPrivate: boolean): Promise<void> {
    const verdict = verdictOn(tenant, incoming, isPrivate);
    placeVisitor(tenant);
    await this.admit(tenant, incoming, verdict);
  }

  /** For a tenant that could sign any URL of the asset for itself. */
  async toOwner(id: string, wish: Wish & { caller: Owner }): Promise<AssetAuthorization> {
    const { asset, tenant } = await this.find(id, wish.caller);
    return withAsset(await this.admit(tenant, wish, 'valid'), await this.gates.passed(asset));
  }

  /** A signed URL for a remote picture names its tenant, as no asset does. */
  async toRemote(incoming: DeliveryRequest): Promise<Authorization & { url: URL }> {
    const id = incoming.caller?.tenant ?? valueOf(incoming.pairs, 'tenant') ?? '';
    const tenant = isUuid(id) ? await this.lookup.tenant(id.toLowerCase()) : undefined;
    const verdict = tenant ? signatureOf(tenant, incoming) : 'missing';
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
  async admit(tenant: Tenant, { pairs, caller, translation }: Wish, verdict: Verdict): Promise<Authorization> {
    const alias = valueOf(pairs, 't');
    const named = alias ? await this.lookup.transformation(tenant.id, alias) : undefined;
    if (alias && !named) throw new BadInput(`t must be the alias of a named transformation, got ${alias.slice(0, 60)}`);
    const expanded = [...pairsOf(named?.commands ?? {}), ...pairs];

    const signed = verdict === 'valid';
    const authorized = signed || caller !== undefined;
    const freeForm = tenant.unsignedTransformations === 'named' ? (translation?.freeForm ?? freeFormKeys(pairs)) : [];
    if (freeForm[0] && !authorized)
      throw new Forbidden(
        `An unsigned URL may hold only t, w, dpr, fmt and v. This one holds ${freeForm[0]}, and ${problems[verdict]}`,
      );
    const request =
      authorized || !isGenerative(expanded) ? withTailoring(parseRequest(expanded), translation?.tailoring) : undefined;
    if (!request || (request.needsAuthorization && !authorized))
      throw new Unauthorized(`These parameters need a credential or a signature, and ${problems[verdict]}`);

    request.needsAuthorization ||= freeForm.length > 0;
    if (caller?.confinedTo !== undefined) await this.assertOwnDefault(caller, pairs);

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
      ...(translation?.tags ?? []),
      ...[...overlays.keys()].map((id) => `asset-${id}`),
    ];
    return { tenant, request, signed, authorized, overlays, tags };
  }

  private async toFound(id: string, incoming: DeliveryRequest, owner: Owner | undefined): Promise<AssetAuthorization> {
    const { asset: found, tenant } = await this.find(id, owner);
    const verdict = verdictOn(tenant, incoming, found.requiresSignature);
    placeVisitor(tenant, verdict === 'valid' ? found.userId : undefined);
    const authorization = await this.admit(tenant, incoming, verdict);
    return withAsset(
      authorization,
      needsOnlyPixels(found, authorization.request) ? found : await this.gates.passed(found),
    );
  }

  /** The id of the picture that `default` names. A path is looked for in the tenant that the URL shows, if it shows one. */
  private async defaultOf({ pairs }: DeliveryRequest, tenant?: TenantId): Promise<string | undefined> {
    const name = await this.defaultIn(pairs, tenant);
    if (isUuid(name)) return name.toLowerCase();
    return tenant && !faultOfPath(name) ? this.lookup.assetIdAt(tenant, name.normalize()) : undefined;
  }

  /** What a token asks for may be signed, and a path may come to name another user's picture. */
  private async assertOwnDefault(owner: Owner, pairs: Pairs): Promise<void> {
    const name = valueOf(pairs, 'default');
    if (!name) return;
    const found = isUuid(name) ? await this.lookup.asset(name) : undefined;
    if (!found || !isOwnedBy(owner, found))
      throw new NotFound(
        "With a token, default must be the id of one of its user's assets, or come from a named transformation",
      );
  }

  /** A source's asset is given before its gates have passed. */
  private async find(id: string, owner?: Owner): Promise<{ asset: ServedAsset; tenant: Tenant }> {
    const read = async (): Promise<ServedAsset | undefined> => {
      const found = await this.lookup.asset(id);
      return !owner || (found && isOwnedBy(owner, found)) ? found : undefined;
    };
    const asset = assertDeliverable(await awaitGates(read, ({ sourceId }) => sourceId !== null));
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
