import { Injectable } from '@nestjs/common';
import { Assets, isInIngest, PathInUse, Trash } from '#assets';
import { BadInput, pollUntil, Unavailable, validate, type TenantId } from '#platform';
import { sourceAt, SourceRepository } from '#sources';
import { uploadFieldsSchema, Uploads } from '#upload';
import { Presets } from '../../account/presets.js';
import type { Namespace, ResourceType } from '../../urls/cloudinary/public-ids.js';
import type { Call } from '../call.js';
import { Notifications } from '../notifications.js';
import { annotated, Annotations, replacing, type Annotation } from '../resources/annotations.js';
import { Answers, type Json } from '../resources/answers.js';
import { ResourceRepository, type Resource } from '../resources/resource.repository.js';
import { signatureOf, textToSign } from '../signature.js';
import { Chunks, type StagedFile } from './chunks.js';
import { kindOf } from './file-kind.js';
import { SentFiles, type StoredUpload } from './sent-file.js';
import { UploadTransformations } from './transformations.js';
import { isChosen, splitName, uploadParamsOf, type UploadParams } from './upload-params.js';

type File = StoredUpload | StagedFile;
type Target = Namespace & { publicId: string };

/** For a large file's scan, and for a pool that is at zero to wake. */
const gateSeconds = 300;
const pageCountSeconds = 20;

/** The Upload API's `upload`. */
@Injectable()
export class UploadApi {
  constructor(
    private readonly assets: Assets,
    private readonly trash: Trash,
    private readonly uploads: Uploads,
    private readonly sources: SourceRepository,
    private readonly presets: Presets,
    private readonly files: SentFiles,
    private readonly chunks: Chunks,
    private readonly transformations: UploadTransformations,
    private readonly resources: ResourceRepository,
    private readonly annotations: Annotations,
    private readonly answers: Answers,
    private readonly notifications: Notifications,
  ) {}

  async upload(call: Call, wanted: ResourceType | 'auto'): Promise<Json> {
    const { tenant } = call.caller;
    const params = await this.paramsOf(call);
    await this.notifications.check(call, params.notification_url, params.eager_notification_url);
    if (!call.file) throw new BadInput('Missing required parameter - file');
    const sent = 'url' in call.file ? await this.files.fetch(call.request, tenant, call.file.url) : call.file;
    const whole = await this.chunks.assemble(call, sent);
    // Python's SDK sends this `public_id` with its next chunk, so it must not have its folder yet.
    if (!whole) return { done: false, bytes: sent.received.size, public_id: call.params.public_id };

    const name = params.filename_override ?? whole.name;
    const bytes = 'received' in whole ? this.files.bytesOf(tenant, whole.received) : whole.read();
    const kind = await kindOf(whole, bytes, wanted, params);
    const target = { resourceType: kind.resourceType, type: params.type, publicId: kind.publicId };
    const eager = await this.transformations.parseEager(call, kind.resourceType, params.eager);
    const file = await this.transformations.incoming(
      call,
      { ...whole, name, declaredType: kind.mimeType },
      kind,
      params,
    );
    const { resource, outcome } = await this.store(call, file, target, params);

    const answer = {
      ...this.answerFor(call, resource, outcome === 'existing'),
      original_filename: params.discard_original_filename ? undefined : splitName(name).stem,
      ...(outcome !== 'created' && { [outcome]: true }),
      ...(params.moderation && {
        moderation: [{ kind: params.moderation, status: resource.deliverable ? 'approved' : 'rejected' }],
      }),
    };
    if (outcome === 'existing') return answer;
    const made =
      eager.length > 0 && resource.deliverable
        ? { eager: await this.transformations.eager(call, resource, eager) }
        : undefined;
    await this.notifications.send(call, params.notification_url, 'upload', { ...answer, ...made });
    if (made)
      await this.notifications.send(call, params.eager_notification_url, 'eager', {
        asset_id: resource.id.replaceAll('-', ''),
        public_id: resource.publicId,
        ...made,
      });
    return { ...answer, ...made };
  }

  private async paramsOf({ caller, params, isUnsigned }: Call): Promise<UploadParams> {
    const { upload_preset: name } = params;
    const preset = typeof name === 'string' ? await this.presets.find(caller.tenant, name) : undefined;
    if (name !== undefined && !preset) throw new BadInput('Upload preset not found');
    return uploadParamsOf(params, preset?.settings ?? {}, isUnsigned);
  }

  /** Without the right to overwrite, a sender may not take a public id whose URLs show another file, or would once a source is asked. */
  private async assertUnused(
    { caller: { tenant, scopes } }: Call,
    target: Target,
    params: UploadParams,
  ): Promise<void> {
    if (scopes.includes('write') || !isChosen(params)) return;
    const { publicId, resourceType } = target;
    const namesakes = await this.resources.namesakes(tenant, publicId);
    const isMistakable = (other: Resource): boolean =>
      other.resourceType === resourceType || [other.resourceType, resourceType].includes('raw');
    if (namesakes.some(isMistakable)) throw new BadInput('A file with this public id exists already');
    if (sourceAt(await this.sources.list(tenant), publicId))
      throw new BadInput(
        "Choosing a public id in a source's folder needs the scope write. Leave it out, for a random one",
      );
  }

  /** Another upload may take the public id between the look and the write, and is then found by a second look. */
  private async store(
    call: Call,
    file: File,
    target: Target,
    params: UploadParams,
    triesLeft = 3,
  ): Promise<{ resource: Resource; outcome: 'created' | 'overwritten' | 'existing' }> {
    const { caller } = call;
    const { publicId, ...namespace } = target;
    const existing = await this.resources.find(caller.tenant, namespace, publicId);
    if (existing && !params.overwrite) return { resource: existing, outcome: 'existing' };
    if (!existing) await this.assertUnused(call, target, params);
    const annotation = annotationOf(params, namespace, file.name);
    const fields = validate(uploadFieldsSchema, {
      ...(existing ? { path: existing.path, overwrite: true } : annotated({ tags: [], metadata: {} }, annotation)),
      ...(!existing && { path: await this.resources.freePath(caller.tenant, namespace, publicId) }),
      ...('s3Key' in file && { s3Key: file.s3Key }),
      originalName: params.discard_original_filename ? publicId.split('/').pop() : file.name,
      requiresSignature: namespace.type !== 'upload',
      // It still shares the stored file of one with its bytes, but takes no tags or context from that.
      deduplicate: false,
      config: {
        ...call.credential?.config,
        ...(params.moderation && { content_moderation: true }),
        ...(params.created_at && { priority: 'bulk' }),
      },
    });
    const sent =
      'received' in file
        ? ({ via: 'multipart', name: file.name, declaredType: file.declaredType, file: file.received } as const)
        : undefined;
    try {
      const { body } = await this.uploads.submit(caller, { ...fields, ephemeral: false }, { sent });
      if (existing) await this.annotations.apply(caller, [existing], annotation);
      return { resource: await this.pastGates(call, body.id), outcome: existing ? 'overwritten' : 'created' };
    } catch (error) {
      if (!(error instanceof PathInUse) || triesLeft === 0) throw error;
      return this.store(call, file, target, params, triesLeft - 1);
    }
  }

  /** Cloudinary keeps no file that it has refused, so such a file gives its public id back. */
  private async pastGates({ caller }: Call, id: string): Promise<Resource> {
    const resource = await pollUntil(gateSeconds, async () => {
      const [found] = await this.resources.byIds(caller.tenant, [id]);
      if (!found) throw new BadInput('The file was deleted during its upload');
      return found.deliverable || !isInIngest(found) ? found : undefined;
    });
    if (!resource)
      throw new Unavailable(
        `The file is stored, and could not be checked in ${gateSeconds} s. It is served once it has been`,
      );
    if (resource.deliverable && resource.mimeType === 'application/pdf') return this.withPages(caller.tenant, resource);
    if (resource.deliverable || resource.status === 'pending_moderation') return resource;
    const { stages } = await this.assets.get(caller.tenant, id);
    await this.trash.delete(caller, id, resource.status === 'failed');
    const reason = Object.values(stages).find(({ status }) => status === 'failed')?.reason;
    throw new BadInput(`Invalid ${resource.resourceType} file: ${reason ?? `its status is ${resource.status}`}`);
  }

  /** A PDF's pages are counted after its gates. */
  private async withPages(tenant: TenantId, resource: Resource): Promise<Resource> {
    const counted = await pollUntil(pageCountSeconds, async () => {
      const [found = resource] = await this.resources.byIds(tenant, [resource.id]);
      return found.pages === null && isInIngest(found) ? undefined : found;
    });
    return counted ?? resource;
  }

  /** A sender who may not read is told of a file that was there already only that it is. */
  private answerFor(call: Call, resource: Resource, isExisting: boolean): Json {
    const { credential, caller } = call;
    const { publicId: public_id, version } = resource;
    if (isExisting && !caller.scopes.includes('read')) {
      if (resource.type !== 'upload') throw new BadInput('A file with this public id exists already');
      return this.answers.of(call, resource, {});
    }
    const signature = credential && signatureOf(textToSign({ public_id, version }), credential.apiSecret);
    return { ...this.answers.of(call, resource), signature, placeholder: false, api_key: credential?.apiKey };
  }
}

/** An upload's tags and context take the place of those of the file that it overwrites. */
function annotationOf(params: UploadParams, namespace: Namespace, fileName: string): Annotation {
  const { tags = [], context = {}, created_at: createdAt, version } = params;
  const named = params.use_filename_as_display_name ? splitName(fileName).stem : undefined;
  const annotation = replacing({ ...params, tags, context, display_name: params.display_name ?? named });
  const seconds = createdAt === undefined ? undefined : Math.floor(Date.parse(createdAt) / 1000);
  return { ...annotation, note: { ...annotation.note, ...namespace, createdAt: seconds, version } };
}
