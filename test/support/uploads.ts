import { hash } from 'node:crypto';
import { Assets, StoredFiles } from '#assets';
import { AssetCreator, uploadFieldsSchema, uploadQuerySchema } from '#upload';

/** For `openDatabase`. Admits a received file with this content, and gives the asset with the answer's status and warnings. */
export async function admit(
  { database, service },
  by,
  content: string,
  { query = {}, name = 'a.jpg', hasSignature = true, ...fields } = {},
) {
  const file = {
    fileId: await service(StoredFiles).reserve(by.tenant),
    fileHash: hash('sha256', content),
    size: 1000,
    hasSignature,
  };
  const submission = { ...uploadFieldsSchema.parse(fields), ...uploadQuerySchema.parse(query) };
  const { status, body } = await database.transaction((tx) =>
    service(AssetCreator).create(tx, by, submission, { via: 'multipart', name, file }),
  );
  return { answer: status, warnings: body.warnings, ...(await service(Assets).get(by.tenant, body.id)) };
}
