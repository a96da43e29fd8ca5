import type { FastifyReply } from 'fastify';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Trash } from '#assets';
import { Downloads } from '#delivery';
import { BadInput } from '#platform';
import { formatNamed } from '../../urls/cloudinary/formats.js';
import type { Namespace, ResourceType } from '../../urls/cloudinary/public-ids.js';
import type { Call } from '../call.js';
import { Notifications } from '../notifications.js';
import { context, flag, items, read, tags, text } from '../params.js';
import { Annotations, replacing, type Annotation } from '../resources/annotations.js';
import { Answers, formatOf, resourceNotFound, type Json } from '../resources/answers.js';
import { ResourceRepository, type Resource } from '../resources/resource.repository.js';
import { UploadTransformations } from './transformations.js';
import {
  accessType,
  annotationParams,
  checkedPublicId,
  eagerParams,
  invalidate,
  notificationUrl,
} from './upload-params.js';

const type = accessType.default('upload');
const destroySchema = z.object({ public_id: text, type, invalidate, notification_url: notificationUrl });
const renameSchema = destroySchema.omit({ public_id: true }).extend({
  from_public_id: text,
  to_public_id: text,
  to_type: accessType.optional(),
  overwrite: flag.optional(),
  context: flag.optional(),
});
const explicitSchema = destroySchema.extend({ ...annotationParams, ...eagerParams });
const manySchema = z.object({ public_ids: items(1000), type });
const tagsSchema = manySchema.extend({
  command: z.enum(['add', 'remove', 'replace', 'remove_all']),
  tag: tags.optional(),
});
const contextSchema = manySchema.extend({ command: z.enum(['add', 'remove_all']), context: context.optional() });
const downloadSchema = z.object({
  public_id: text,
  type: accessType.optional(),
  format: text.optional(),
  attachment: flag.optional(),
  expires_at: text.optional(),
});

/** The Upload API's calls about files that are there. */
@Injectable()
export class ChangeApi {
  constructor(
    private readonly trash: Trash,
    private readonly downloads: Downloads,
    private readonly resources: ResourceRepository,
    private readonly annotations: Annotations,
    private readonly transformations: UploadTransformations,
    private readonly answers: Answers,
    private readonly notifications: Notifications,
  ) {}

  async destroy(call: Call, resourceType: ResourceType): Promise<Json> {
    const { public_id: publicId, type, notification_url: url } = read(destroySchema, call.params);
    await this.notifications.check(call, url);
    const resource = await this.resources.find(call.caller.tenant, { resourceType, type }, publicId);
    if (!resource) return { result: 'not found' };
    await this.trash.delete(call.caller, resource.id, false);
    await this.notifications.send(call, url, 'delete', { resources: [this.answers.of(call, resource, {})] });
    return { result: 'ok' };
  }

  async rename(call: Call, resourceType: ResourceType): Promise<Json> {
    const { caller } = call;
    const { from_public_id, type, to_type = type, notification_url: url, ...params } = read(renameSchema, call.params);
    await this.notifications.check(call, url);
    const resource = await this.get(call, { resourceType, type }, from_public_id);
    const publicId = checkedPublicId(params.to_public_id);
    const namespace = { resourceType, type: to_type };
    const holder = await this.resources.find(caller.tenant, namespace, publicId);
    if (holder && (!params.overwrite || holder.id === resource.id))
      throw new BadInput(`to_public_id ${publicId} already exists`);
    if (holder) await this.trash.delete(caller, holder.id, false);
    const path = await this.resources.freePath(caller.tenant, namespace, publicId, resource.id);
    await this.annotations.apply(
      caller,
      [resource],
      { note: namespace },
      { path, requiresSignature: to_type !== 'upload' },
    );
    const answer = this.answers.of(call, await this.get(call, namespace, publicId));
    await this.notifications.send(call, url, 'rename', { ...answer, from_public_id, to_public_id: publicId });
    return answer;
  }

  async explicit(call: Call, resourceType: ResourceType): Promise<Json> {
    const {
      public_id,
      type,
      eager,
      notification_url,
      eager_notification_url = notification_url,
      ...params
    } = read(explicitSchema, call.params);
    await this.notifications.check(call, eager_notification_url);
    const transformations = await this.transformations.parseEager(call, resourceType, eager);
    const resource = await this.update(call, { resourceType, type }, public_id, replacing(params));
    const answer = this.answers.of(call, resource);
    if (transformations.length === 0) return answer;
    const made = { eager: await this.transformations.eager(call, resource, transformations) };
    await this.notifications.send(call, eager_notification_url, 'eager', {
      asset_id: answer.asset_id,
      public_id,
      ...made,
    });
    return { ...answer, ...made };
  }

  async update(call: Call, namespace: Namespace, publicId: string, annotation: Annotation): Promise<Resource> {
    await this.annotations.apply(call.caller, [await this.get(call, namespace, publicId)], annotation);
    return this.get(call, namespace, publicId);
  }

  tags(call: Call, resourceType: ResourceType): Promise<Json> {
    const { command, tag = [], ...which } = read(tagsSchema, call.params);
    if (command !== 'remove_all' && tag.length === 0) throw new BadInput('Missing required parameter - tag');
    const changes: Record<typeof command, Annotation['tags']> = {
      add: (present) => [...present, ...tag],
      remove: (present) => present.filter((name) => !tag.includes(name)),
      replace: () => tag,
      remove_all: () => [],
    };
    return this.annotate(call, resourceType, which, { tags: changes[command] });
  }

  context(call: Call, resourceType: ResourceType): Promise<Json> {
    const { command, context: added, ...which } = read(contextSchema, call.params);
    if (command === 'add' && !added) throw new BadInput('Missing required parameter - context');
    return this.annotate(call, resourceType, which, {
      context: (present) => (command === 'add' ? { ...present, ...added } : {}),
    });
  }

  /** What `private_download_url` leads to: the stored file. */
  async download(call: Call, resourceType: ResourceType, reply: FastifyReply): Promise<void> {
    const { public_id, type, format, attachment } = read(downloadSchema, call.params);
    const isPrivate =
      !type && (await this.resources.find(call.caller.tenant, { resourceType, type: 'private' }, public_id));
    const resource = await this.get(
      call,
      { resourceType, type: type ?? (isPrivate ? 'private' : 'upload') },
      public_id,
    );
    const own = formatOf(resource);
    if (format && own && formatNamed(format) !== own)
      throw new BadInput(`format must be the stored file's, which is ${own}`);
    await this.downloads.send(call.caller.tenant, resource.id, { inline: !attachment, variant: 'original' }, reply);
  }

  async get({ caller }: Call, namespace: Namespace, publicId: string): Promise<Resource> {
    const resource = await this.resources.find(caller.tenant, namespace, publicId);
    if (!resource) throw resourceNotFound(publicId);
    return resource;
  }

  private async annotate(
    { caller }: Call,
    resourceType: ResourceType,
    { public_ids, type }: z.output<typeof manySchema>,
    annotation: Annotation,
  ): Promise<Json> {
    const resources = await this.resources.byPublicIds(caller.tenant, { resourceType, type }, public_ids);
    await this.annotations.apply(caller, resources, annotation);
    return { public_ids: resources.map(({ publicId }) => publicId) };
  }
}
