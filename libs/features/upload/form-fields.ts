import { BadInput, messageOf, validate, warnOfIgnored } from '#platform';
import { uploadFieldsSchema, type UploadFields } from './schemas.js';

/** A form's text parts, in order. A part that was sent as JSON arrives parsed. */
export type FormParts = [name: string, value: unknown][];

export const isFormField = (name: string): boolean =>
  name === 'tags[]' || Object.hasOwn(uploadFieldsSchema.shape, name);

/** Reads the parts of a multipart upload into what a JSON body would hold. An empty part counts as absent. */
export function readFormFields(parts: FormParts, request: object = parts): UploadFields {
  const given = parts.filter(([, value]) => value !== '');
  const last = (field: string): unknown => given.findLast(([name]) => name === field)?.[1];
  const tags = given.filter(([name]) => name === 'tags' || name === 'tags[]').map(([, value]) => value);
  const fields = {
    ...Object.fromEntries(given.filter(([name]) => name !== 'tags[]')),
    tags: tags.flatMap((value) => readTags(value, tags.length > 1)),
    metadata: readJson('metadata', last('metadata')),
    requiresSignature: readJson('requiresSignature', last('requiresSignature')),
    deduplicate: readJson('deduplicate', last('deduplicate')),
    overwrite: readJson('overwrite', last('overwrite')),
    config: readJson('config', last('config')),
  };
  warnOfIgnored(request, uploadFieldsSchema, fields);
  return validate(uploadFieldsSchema, fields);
}

function readTags(value: unknown, repeated: boolean): unknown {
  if (typeof value !== 'string') return value;
  // `[draft]` is a tag; `["draft"` is JSON gone wrong.
  if (/^\s*\[\s*["\]]/.test(value)) return readJson('tags', value);
  // Where each tag has a part of its own, a comma belongs to the tag.
  return repeated ? value : value.split(',');
}

function readJson(field: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value.trim() || 'null') ?? undefined;
  } catch (error) {
    throw new BadInput(`${field}: is not valid JSON (${messageOf(error)})`);
  }
}

/** Browsers and curl write a quote or a line break in a part's file name as a percent escape, and nothing else. */
export function unescapeFileName(name: string): string {
  return name.replace(/%(22|0D|0A)/g, decodeURIComponent);
}
