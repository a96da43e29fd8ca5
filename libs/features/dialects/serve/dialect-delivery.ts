import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import type { ServedAsset } from '#assets';
import { CachedAccessLookup, SourceDelivery, type DeliveryRequest, type Pairs } from '#delivery';
import { DeliveryService, PathDelivery } from '#delivery/edge';
import { BadInput, NotFound } from '#platform';
import type { Tenant } from '#tenants';
import { decoded } from '../urls/values.js';
import type { DialectUrl, Naming } from './dialect-url.js';
import { Translator } from './translator.js';

/** Reads what follows the slug. Both parts are as they were sent, since a signature covers them. */
export type UrlReader = (tenant: Tenant, path: string, query: string) => Promise<DialectUrl>;

/** Finds the file that a dialect's URL names, and hands the translated request to delivery, which applies every rule. */
@Injectable()
export class DialectDelivery {
  constructor(
    private readonly lookup: CachedAccessLookup,
    private readonly paths: PathDelivery,
    private readonly delivery: DeliveryService,
    private readonly sources: SourceDelivery,
    private readonly translator: Translator,
  ) {}

  /** `prefixes` counts the segments before the slug. */
  async send(given: DeliveryRequest, reply: FastifyReply, prefixes: number, read: UrlReader): Promise<void> {
    const [slug = '', ...segments] = given.path.split('/').slice(1 + prefixes);
    if (!/^[\w-]+$/.test(slug))
      throw new NotFound(`No organization has the slug ${decoded(slug).slice(0, 60).toWellFormed()}`);
    const tenant = await this.paths.tenantAt(slug, given);
    const url = await read(tenant, segments.join('/'), reply.request.url.slice(given.path.length + 1));
    const requestFor = async (asset?: ServedAsset): Promise<DeliveryRequest> => ({
      ...given,
      pathOwner: tenant.id,
      ...(await this.translator.translate(tenant.id, url, asset)),
    });
    if (!('fetched' in url.file)) return this.sendNamed(tenant, url.file, requestFor, reply);

    const address = URL.parse(url.file.fetched);
    if (!address) throw new BadInput('The address to fetch is no URL');
    // A source is never sent a query, which may be what chooses the picture.
    const path = address.search ? undefined : await this.sources.pathOf(tenant.id, address);
    if (path !== undefined) return this.sendNamed(tenant, { paths: [path] }, requestFor, reply);
    const incoming = await requestFor();
    const pairs: Pairs = [...incoming.pairs, ['tenant', tenant.id], ['url', address.href]];
    await this.delivery.ofRemote({ ...incoming, pairs }, reply);
  }

  private async sendNamed(
    tenant: Tenant,
    naming: Naming,
    requestFor: (asset?: ServedAsset) => Promise<DeliveryRequest>,
    reply: FastifyReply,
  ): Promise<void> {
    using resources = new DisposableStack();
    let asset = await this.translator.assetNamed(tenant.id, naming);
    for (const path of naming.paths) {
      if (asset) break;
      const id = await this.paths.find(tenant, path, await requestFor(), reply, resources);
      const found = id ? await this.lookup.asset(id) : undefined;
      if (found && naming.accepts?.(found) !== false) asset = found;
    }
    await this.paths.deliver(tenant, asset?.id, await requestFor(asset), reply, resources);
  }
}
