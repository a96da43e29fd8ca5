import type { FastifyRequest } from 'fastify';
import type { Multipart } from '@fastify/multipart';
import { Injectable } from '@nestjs/common';
import {
  BadInput,
  codeOf,
  fileTooLarge,
  messageOf,
  Refusal,
  Settings,
  TooLarge,
  Unavailable,
  validate,
} from '#platform';
import type { Caller } from '#tenants';
import type { IncomingFile } from './asset-creator.js';
import { claimedType } from './claimed-type.js';
import { FileReceiver, type ReceivedFile } from './file-receiver.js';
import { isFormField, readFormFields, unescapeFileName, type FormParts } from './form-fields.js';
import { maxBytesUnder, ofAllowedType } from './presets/preset-rules.js';
import { uploadFieldsSchema, type UploadFields } from './schemas.js';

export type ReceivedPart = IncomingFile & { file: ReceivedFile };

/** An error that is not ours comes from the parser, but for those of the store, which have S3's codes. */
export function explainMultipart(error: unknown): unknown {
  const isKnown = error instanceof Refusal || error instanceof Unavailable || /^[A-Z][a-z]/.test(codeOf(error));
  return isKnown ? error : new BadInput(`The multipart body is malformed or cut short: ${messageOf(error)}`);
}

/** Reads a form, and streams its file into a reserved one. */
@Injectable()
export class MultipartReader {
  constructor(
    private readonly settings: Settings,
    private readonly receiver: FileReceiver,
  ) {}

  async read(
    { tenant, preset }: Caller,
    request: FastifyRequest,
    fileId: string,
  ): Promise<{ fields: UploadFields; names: string[]; incoming?: ReceivedPart }> {
    const maxUploadBytes = maxBytesUnder(preset, this.settings.maxUploadBytes);
    const { maxJsonBytes } = this.settings;
    if (Number(request.headers['content-length']) > maxUploadBytes + maxJsonBytes) throw fileTooLarge(maxUploadBytes);
    const fields: FormParts = [];
    let fieldBytes = 0;
    let incoming: ReceivedPart | undefined;
    try {
      for await (const part of this.partsOf(request)) {
        if (part.type === 'field') {
          fieldBytes += JSON.stringify(part.value).length;
          if (part.valueTruncated || fieldBytes > maxJsonBytes)
            throw new TooLarge(`The form's fields are larger than the limit of ${maxJsonBytes} bytes`);
          fields.push([part.fieldname, part.value]);
          continue;
        }
        if (incoming) throw new BadInput('Send one file in each request');
        const { originalName = 'untitled' } = validate(uploadFieldsSchema, {
          originalName: part.filename ? unescapeFileName(part.filename) : undefined,
        });
        const bytes = ofAllowedType(part.file, preset?.types, claimedType(part.mimetype, originalName));
        const file = await this.receiver.receive(tenant, fileId, bytes, maxUploadBytes);
        incoming = { via: 'multipart', file, name: originalName, declaredType: part.mimetype };
      }
    } catch (error) {
      throw explainMultipart(error);
    }
    return { fields: readFormFields(fields, request), names: fields.map(([name]) => name), incoming };
  }

  private partsOf(request: FastifyRequest): AsyncIterable<Multipart> {
    const { maxUploadBytes, maxJsonBytes } = this.settings;
    return request.parts({
      preservePath: true,
      fileHwm: 1024 ** 2,
      // One byte more than the limit, so that the receiver sees it passed.
      limits: { fileSize: maxUploadBytes + 1, fieldSize: maxJsonBytes },
      // Some clients give every part a file name, and some give the file none.
      isPartAFile: (name = '', type, fileName) =>
        !isFormField(name) && (fileName !== undefined || (name === 'file' && type !== 'text/plain')),
    });
  }
}
