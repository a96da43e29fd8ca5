import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { GenerativeEdits } from '#generation';
import { BadInput, Settings } from '#platform';
import type { Caller } from '#tenants';
import { DeliveryAuthorizer, type Authorization, type DeliveryRequest } from '../access/delivery-authorizer.js';
import { sign } from '../access/signature.js';
import { pairsOf, type Pairs } from '../parameters/request.js';
import { EditStatuses, type Accepted } from './edit-statuses.js';
import { assetOfPath, edgePath, ownPath } from './own-urls.js';

/** Leads an admitted request to the edge, with a signature where the edge will ask for one. */
@Injectable()
export class Redirects {
  constructor(
    private readonly settings: Settings,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly edits: GenerativeEdits,
    private readonly statuses: EditStatuses,
  ) {}

  async toAsset(wanted: string, incoming: DeliveryRequest): Promise<string | Accepted> {
    const authorization = await this.authorizer.toAsset(wanted, incoming);
    const { id } = authorization.asset;
    if (authorization.request.generative?.async) return this.toJob(authorization.asset, authorization, incoming);
    await this.edits.check(authorization.asset, authorization);
    if (authorization.signed || authorization.request.needsAuthorization)
      return this.stamped(edgePath(id), incoming.pairs, authorization);
    const query = new URLSearchParams(incoming.pairs).toString();
    return `${this.settings.cdnUrl}${edgePath(id)}${query && '?'}${query}`;
  }

  /** The same request as a URL of the asset's id, under which the parts of a video are asked for. */
  byId(id: string, incoming: DeliveryRequest, { tenant, signed }: Authorization): DeliveryRequest {
    const path = edgePath(id);
    if (incoming.path.toLowerCase() === path) return incoming;
    const pairs = incoming.pairs.filter(([key]) => key !== 'sig' && key !== 'asset');
    if (signed) pairs.push(['sig', sign(tenant.signingKey, path, pairs).signature]);
    return { ...incoming, path, pairs, isRewritten: true };
  }

  /** `async=true`. Where a credential asked for it, the finished render's URL lasts a day. */
  async toJob(asset: ServedAsset, authorization: Authorization, { pairs }: DeliveryRequest): Promise<Accepted> {
    // Set to false and not left out, as it may have come through `t`.
    const rest: Pairs = [...pairs.filter(([key]) => key !== 'async'), ['async', 'false']];
    const url = this.stamped(edgePath(asset.id), rest, authorization, 25);
    return this.statuses.linkTo(authorization.tenant, await this.edits.submit(asset, authorization, url));
  }

  /** A URL for an agent to hand on. It is signed only if it has to be. */
  async forAgent(caller: Caller, id: string, parameters: Record<string, unknown>): Promise<string> {
    const pairs = pairsOf(parameters).filter(([key]) => key !== 'sig' && key !== 'exp');
    const authorization = await this.authorizer.toOwner(id, { pairs, caller });
    const { asset, tenant, request, overlays } = authorization;
    await this.edits.check(asset, authorization);
    const mustSign =
      tenant.strict ||
      request.needsAuthorization ||
      [asset, ...overlays.values()].some(({ requiresSignature }) => requiresSignature);
    const query = new URLSearchParams(pairs).toString();
    const exp = String(Math.floor(Date.now() / 1000) + 86_400);
    if (!mustSign) return `${this.settings.cdnUrl}${edgePath(id)}${query && '?'}${query}`;
    return this.settings.cdnUrl + sign(tenant.signingKey, edgePath(id), [...pairs, ['exp', exp]]).signedUrl;
  }

  async toRemote(incoming: DeliveryRequest): Promise<string | Accepted> {
    const authorization = await this.authorizer.toRemote(incoming);
    const own = await this.toOwnAsset(authorization, incoming);
    const others = incoming.pairs.filter(([key]) => key !== 'tenant');
    return own ?? this.stamped('/fetch', [...others, ['tenant', authorization.tenant.id]], authorization);
  }

  /** One of our own delivery URLs is not fetched: its asset is rendered with both sets of parameters, under its own rules. */
  async toOwnAsset(
    { url, request }: Authorization & { url: URL },
    incoming: DeliveryRequest,
  ): Promise<string | Accepted | undefined> {
    const path = ownPath(url, this.settings);
    const id = path && assetOfPath(path);
    if (!id && request.generative) throw new BadInput('Generative parameters are for assets. Upload the file first');
    if (!id) return undefined;
    if (incoming.translation) throw new BadInput('This URL fetches one of our own. Name the asset by its path');
    const added = incoming.pairs.filter(([key]) => !['url', 'tenant', 'sig', 'exp'].includes(key));
    return this.toAsset(id, { path, pairs: [...url.searchParams, ...added], caller: incoming.caller });
  }

  /** A credential's stamp lasts one to two hours, and is the same all hour, so that a CDN can cache by it. */
  private stamped(path: string, pairs: Pairs, { tenant, signed }: Authorization, hours = 2): string {
    const exp = String((Math.floor(Date.now() / 3_600_000) + hours) * 3600);
    const expiring: Pairs = signed ? pairs : [...pairs.filter(([key]) => key !== 'exp'), ['exp', exp]];
    return this.settings.cdnUrl + sign(tenant.signingKey, path, expiring).signedUrl;
  }
}

/** Sends what `Redirects` has decided. */
export function sendOnward(reply: FastifyReply, onward: string | Accepted): FastifyReply {
  reply.header('cache-control', 'no-store');
  return typeof onward === 'string' ? reply.redirect(onward, 302) : reply.code(202).send(onward);
}
