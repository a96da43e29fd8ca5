import { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { Injectable } from '@nestjs/common';
import { BadInput, Settings, TooLarge, type TenantId } from '#platform';
import { explainMultipart, unescapeFileName } from '#upload';
import { SentFiles, type SentFile } from './upload/sent-file.js';

interface Form {
  fields: [string, unknown][];
  file?: SentFile;
}

/** Reads a call's body, in any of its three forms. A signature may come after the file, so the file is stored before its sender is known. */
@Injectable()
export class FormReader {
  constructor(
    private readonly settings: Settings,
    private readonly files: SentFiles,
  ) {}

  async read(request: FastifyRequest, tenant: TenantId, takesFile: boolean): Promise<Form> {
    if (request.isMultipart())
      return this.readParts(request, tenant, takesFile).catch((error: unknown) => {
        throw explainMultipart(error);
      });
    const { file, ...fields } = (request.body ?? {}) as Record<string, unknown>;
    const sent = takesFile && typeof file === 'string' && file ? Readable.from([Buffer.from(file)]) : undefined;
    return { fields: Object.entries(fields), file: sent && (await this.files.fromText(request, tenant, sent)) };
  }

  private async readParts(request: FastifyRequest, tenant: TenantId, takesFile: boolean): Promise<Form> {
    const { maxJsonBytes } = this.settings;
    const form: Form = { fields: [] };
    let fieldBytes = 0;
    const parts = request.parts({
      fileHwm: 1024 ** 2,
      limits: { fileSize: Infinity, fieldSize: maxJsonBytes, parts: 2000 },
      // A data URI is too long for a field.
      isPartAFile: (name, _, fileName) => name === 'file' || fileName !== undefined,
    });
    for await (const part of parts) {
      if (part.type === 'field') {
        fieldBytes += JSON.stringify(part.value).length;
        if (part.valueTruncated || fieldBytes > maxJsonBytes)
          throw new TooLarge(`The form's fields are larger than the limit of ${maxJsonBytes} bytes`);
        form.fields.push([part.fieldname, part.value]);
        continue;
      }
      if (!takesFile || form.file || part.fieldname !== 'file')
        throw new BadInput(`Safelight does not support a file in ${part.fieldname.slice(0, 60)} in this call`);
      form.file = await (part.filename
        ? this.files.receive(request, tenant, part.file, {
            name: unescapeFileName(part.filename),
            declaredType: part.mimetype,
          })
        : this.files.fromText(request, tenant, part.file));
    }
    return form;
  }
}
