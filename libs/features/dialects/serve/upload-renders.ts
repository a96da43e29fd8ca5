import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { assetNotFound, fileKeys } from '#assets';
import { CachedAccessLookup, DeliveryAuthorizer } from '#delivery';
import { GateWaiter, Prewarmer, Renderer } from '#delivery/edge';
import { inspect } from '#imaging';
import { sniff } from '#imaging/types';
import { JobRegistry, type RpcTypes } from '#jobs';
import { ObjectStore } from '#platform';
import { CloudinaryUrls } from './cloudinary-urls.js';
import { Translator } from './translator.js';

type Eager = RpcTypes['render.eager'];
type Incoming = RpcTypes['render.incoming'];

/** The renders that an upload asks for, which the API cannot make. */
@Injectable()
export class UploadRenders {
  constructor(
    private readonly objects: ObjectStore,
    private readonly lookup: CachedAccessLookup,
    private readonly authorizer: DeliveryAuthorizer,
    private readonly gates: GateWaiter,
    private readonly prewarmer: Prewarmer,
    private readonly renderer: Renderer,
    private readonly urls: CloudinaryUrls,
    private readonly translator: Translator,
    handlers: JobRegistry,
  ) {
    handlers.onRpc('render.eager', (input) => this.eager(input));
    handlers.onRpc('render.incoming', (input) => this.incoming(input));
  }

  /** Makes it ahead of its first request. */
  private async eager({ tenant, assetId, isVideo, ...transformation }: Eager['input']): Promise<Eager['output']> {
    await this.lookup.catchUp();
    const url = await this.urls.ofSteps(tenant, { ...transformation, resourceType: isVideo ? 'video' : 'image' });
    const wish = await this.translator.translate(
      tenant,
      { ...url, verdict: 'valid' },
      await this.lookup.asset(assetId),
    );
    const { asset, ...authorization } = await this.authorizer.toOwner(assetId, { ...wish, caller: { tenant } });
    const bytes = await this.prewarmer.warmOne(await this.gates.withFaces(asset, authorization.request), authorization);
    if (!bytes) return {};
    const { width, height } = await inspect(bytes, Infinity);
    return { width, height, bytes: bytes.length };
  }

  /** Writes the render of one reserved file into another. */
  private async incoming({
    tenant: tenantId,
    from,
    into,
    faces,
    mayUsePrivate,
    ...transformation
  }: Incoming['input']): Promise<Incoming['output']> {
    await this.lookup.catchUp();
    const tenant = await this.lookup.tenant(tenantId);
    if (!tenant) throw assetNotFound();
    const url = await this.urls.ofSteps(tenantId, { ...transformation, resourceType: 'image' });
    const verdict = mayUsePrivate ? 'valid' : 'missing';
    const authorization = await this.authorizer.admit(
      tenant,
      { ...(await this.translator.translate(tenantId, { ...url, verdict })), caller: { tenant: tenantId } },
      verdict,
    );
    const subject = { is: 'object', key: fileKeys({ tenantId, fileId: from }).original, faces } as const;
    const { bytes } = await this.renderer.render({ subject, authorization, accepted: [], digest: into });
    await this.objects.put(fileKeys({ tenantId, fileId: into }).original, bytes);
    return { fileHash: hash('sha256', bytes), size: bytes.length, mimeType: (await sniff(bytes)) ?? '' };
  }
}
