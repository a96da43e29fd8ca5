import type { IncomingMessage } from 'node:http';
import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { assetNotFound, faultOfPath } from '#assets';
import { isUuid, Settings } from '#platform';
import { Hosts, Tenants, type Tenant } from '#tenants';
import { DeliveryAuthorizer, type DeliveryRequest } from '../access/delivery-authorizer.js';
import { parseMediaPath } from '../links/own-urls.js';
import { CachedAccessLookup } from './cached-access-lookup.js';
import { DeliveryService } from './delivery.service.js';
import { SourceDelivery } from './source-delivery.js';

/** `/media/{slug}/{path}`, and the same without its beginning on a tenant's own host. */
@Injectable()
export class PathDelivery {
  private readonly ownHost: string;

  constructor(
    { cdnUrl }: Settings,
    private readonly tenants: Tenants,
    private readonly hosts: Hosts,
    private readonly lookup: CachedAccessLookup,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly delivery: DeliveryService,
    private readonly sources: SourceDelivery,
  ) {
    this.ownHost = new URL(cdnUrl).host;
  }

  /** Gives a request to a tenant's host the URL that it stands for. Call it before anything goes by that URL. */
  async rewrite(request: IncomingMessage): Promise<void> {
    const { host = this.ownHost } = request.headers;
    if (host === this.ownHost) return;
    const name = host.toLowerCase().replace(/\.?(:\d+)?$/, '');
    const found = await this.lookup.remember(
      `host/${name}`,
      name,
      () => this.hosts.find(name),
      () => true,
    );
    const tenant = found && (await this.lookup.tenant(found.tenantId));
    if (tenant)
      request.url = `/${found.dialect === 'safelight' ? 'media' : found.dialect}/${tenant.slug}${request.url}`;
  }

  async send(given: DeliveryRequest, reply: FastifyReply): Promise<void> {
    const { slug = '', path } = parseMediaPath(given.path) ?? {};
    const tenant = await this.tenantAt(slug, given);
    const incoming = { ...given, pathOwner: tenant.id };
    using resources = new DisposableStack();
    const id = path && (await this.find(tenant, path, incoming, reply, resources));
    await this.deliver(tenant, id, incoming, reply, resources);
  }

  async tenantAt(slug: string, { caller }: DeliveryRequest): Promise<Tenant> {
    const tenant = await this.lookup.remember(`slug/${slug}`, slug, () => this.tenants.withSlug(slug), Boolean);
    if (!tenant || (caller && caller.tenant !== tenant.id)) throw assetNotFound();
    return tenant;
  }

  /** Sends what `find` has found, or else the URL's `default`. */
  async deliver(
    tenant: Tenant,
    id: string | undefined,
    incoming: DeliveryRequest,
    reply: FastifyReply,
    resources: DisposableStack,
  ): Promise<void> {
    const standIn = id ? '' : await this.authorizer.defaultIn(incoming.pairs, tenant.id);
    // It may be a file of a source too, which has had no request of its own.
    if (!isUuid(standIn) && !faultOfPath(standIn)) await this.find(tenant, standIn, incoming, reply, resources);
    await this.delivery.ofAsset(id, incoming, reply, { resources });
  }

  /** The id of the asset at a path, which is made if a source has the file. */
  async find(
    tenant: Tenant,
    path: string,
    incoming: DeliveryRequest,
    { request }: FastifyReply,
    resources: DisposableStack,
  ): Promise<string | undefined> {
    const known = await this.lookup.assetIdAt(tenant.id, path.normalize());
    if (known) return known;
    // A source's assets are no end user's. And a source that leads back to us must not make us ask it again, without end.
    if (incoming.caller?.confinedTo !== undefined || request.headers['user-agent']?.startsWith('Safelight/'))
      return undefined;
    const admit = (isPrivate: boolean): Promise<void> => this.authorizer.toUnseen(tenant, incoming, isPrivate);
    return this.sources.discover({ tenant: tenant.id, path, admit, resources });
  }
}
