import { Injectable } from '@nestjs/common';
import { fileKeys } from '#assets';
import type { Rectangle } from '#imaging';
import { WorkerRpc } from '#jobs';
import { BadInput, Settings, type TenantId } from '#platform';
import { NamedTransformations, splitTransformation } from '../../account/named-transformations.js';
import { formatNamed, formatOfType } from '../../urls/cloudinary/formats.js';
import type { ResourceType } from '../../urls/cloudinary/public-ids.js';
import { translateCloudinary, type Transformation } from '../../urls/cloudinary/translate.js';
import { pictureFormatOf } from '../../urls/values.js';
import type { Call } from '../call.js';
import { Answers, formatOf, type Json } from '../resources/answers.js';
import type { Resource } from '../resources/resource.repository.js';
import type { StagedFile } from './chunks.js';
import type { FileKind } from './file-kind.js';
import { SentFiles, type StoredUpload } from './sent-file.js';
import { splitName, type UploadParams } from './upload-params.js';

const maxEager = 20;
/** For a pool that is at zero to wake. */
const faceSeconds = 120;
/** It leaves the quality and the format to the server, so the file as it is satisfies it. */
const automaticStep = /^((q|f|vc)_auto(:\w+)?(,|$))+$/;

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
    call: Call,
    file: File,
    { resourceType, mimeType, isRawMedia }: FileKind,
    { transformation = '', format }: UploadParams,
  ): Promise<File | StoredUpload> {
    const { tenant, scopes } = call.caller;
    const own = formatOfType(mimeType);
    const { steps, extension = format && formatNamed(format) } = splitTransformation(transformation);
    if (isRawMedia && call.isUnsigned && (transformation || format))
      throw new BadInput('This upload preset transforms pictures and videos, so they cannot be uploaded as raw');
    const isPicture = mimeType.startsWith('image/');
    const changes = isPicture ? steps : steps.filter((step) => !automaticStep.test(step));
    if (resourceType === 'raw' || (changes.length === 0 && (extension ?? own) === own)) return file;
    if (!isPicture || !('received' in file))
      throw new BadInput(
        `transformation and format are supported at upload only for pictures of up to ${this.files.maxBytes} bytes. Use eager`,
      );
    if (extension && !pictureFormatOf(extension))
      throw new BadInput(`format ${extension} is not supported as a format to convert to`);

    const from = file.received.fileId;
    const faces = await this.facesFor(tenant, from, steps);
    const fileId = await this.files.reserve(call.request, tenant);
    // The result shows its layers to the sender. What a preset lays down is the organization's own choice.
    const mayUsePrivate = scopes.includes('read') || call.params.transformation === undefined;
    const input = { tenant, from, into: fileId, steps, extension, faces, mayUsePrivate };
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

  /** The stored file is all that is kept, so its crop cannot wait for ingest to find them. */
  private async facesFor(tenantId: TenantId, fileId: string, steps: string[]): Promise<Rectangle[] | undefined> {
    const { edits } = translateCloudinary({ steps, resourceType: 'image' }, await this.named.usedBy(tenantId, steps));
    if (!edits?.faces) return undefined;
    const key = fileKeys({ tenantId, fileId }).original;
    const { boxes } = await this.rpc.ask('face', 'faces.find', { key }, faceSeconds);
    if (!boxes && edits.faces === 'needed')
      throw new BadInput('g_face needs a model for faces, and this server has none');
    return boxes;
  }
}
