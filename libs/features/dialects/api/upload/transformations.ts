import { Injectable } from '@nestjs/common';
import { WorkerRpc } from '#jobs';
import { BadInput, Settings } from '#platform';
import { NamedTransformations, splitTransformation } from '../../account/named-transformations.js';
import { formatNamed, formatOfType } from '../../urls/cloudinary/formats.js';
import type { ResourceType } from '../../urls/cloudinary/public-ids.js';
import { translateCloudinary, type Transformation } from '../../urls/cloudinary/translate.js';
import { pictureFormatOf } from '../../urls/values.js';
import type { Call } from '../call.js';
import { Answers, formatOf, type Json } from '../resources/answers.js';
import type { Resource } from '../resources/resource.repository.js';
import type { StagedFile } from './chunks.js';
import { SentFiles, type StoredUpload } from './sent-file.js';
import { splitName, type UploadParams } from './upload-params.js';

const maxEager = 20;

/** The transformations that an upload asks for. The edge makes them. */
@Injectable()
export class UploadTransformations {
  constructor(
    private readonly settings: Settings,
    private readonly rpc: WorkerRpc,
    private readonly named: NamedTransformations,
    private readonly files: SentFiles,
    private readonly answers: Answers,
  ) {}

  /** The file that is to be stored: with its incoming `transformation` and `format`, if they change it. */
  async incoming<File extends StoredUpload | StagedFile>(
    { caller: { tenant }, request }: Call,
    file: File,
    { resourceType, mimeType }: { resourceType: ResourceType; mimeType: string },
    { transformation = '', format }: UploadParams,
  ): Promise<File | StoredUpload> {
    const own = formatOfType(mimeType);
    const { steps, extension = format && formatNamed(format) } = splitTransformation(transformation);
    if (resourceType === 'raw' || (steps.length === 0 && (extension ?? own) === own)) return file;
    if (!mimeType.startsWith('image/') || !('received' in file))
      throw new BadInput(
        `transformation and format are supported at upload only for pictures of up to ${this.files.maxBytes} bytes. Use eager`,
      );
    if (extension && !pictureFormatOf(extension))
      throw new BadInput(`format ${extension} is not supported as a format to convert to`);

    const fileId = await this.files.reserve(request, tenant);
    const input = { tenant, from: file.received.fileId, into: fileId, steps, extension };
    const { mimeType: declaredType, ...stored } = await this.rpc.ask(
      'render',
      'render.incoming',
      input,
      this.settings.maxRenderSeconds,
    );
    const name = `${splitName(file.name).stem}.${formatOfType(declaredType) ?? ''}`;
    return { name, declaredType, received: { fileId, hasSignature: true, ...stored } };
  }

  /** Checks `eager`, whose transformations have `|` between them. */
  async parseEager({ caller }: Call, resourceType: ResourceType, eager = ''): Promise<Transformation[]> {
    const all = eager
      .split('|')
      .filter(Boolean)
      .map((text) => ({ ...splitTransformation(text), resourceType }));
    if (all.length > maxEager) throw new BadInput(`eager: the limit is ${maxEager} transformations, got ${all.length}`);
    // One call may upload files of any type, and a raw one has no transformations.
    if (resourceType === 'raw') return [];
    for (const one of all) translateCloudinary(one, await this.named.usedBy(caller.tenant, one.steps));
    return all;
  }

  /** A picture's are made. A video's are ordered, and their URLs play while they are being made. */
  async eager(call: Call, resource: Resource, transformations: Transformation[]): Promise<Json[]> {
    const made = [];
    for (const { steps, extension = formatOf(resource) } of transformations) {
      const input = {
        tenant: call.caller.tenant,
        assetId: resource.id,
        isVideo: resource.resourceType === 'video',
        steps,
        extension,
      };
      const result = await this.rpc.ask('render', 'render.eager', input, this.settings.maxRenderSeconds);
      made.push({
        transformation: steps.join('/'),
        format: extension,
        ...result,
        ...this.answers.urlsOf(call, resource, steps, extension),
      });
    }
    return made;
  }
}
