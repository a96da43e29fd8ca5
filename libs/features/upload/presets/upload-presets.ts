import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { checkAnnotations, ConfigChecks, folderSchema, ingestConfigSchema, metadataSchema, tagsSchema } from '#assets';
import { NotFound, plainText, Settings, type Acknowledgement, type TenantId } from '#platform';
import { PresetRepository, type StoredPreset } from '#tenants';

/** Only what is given: the upload's own `config` and the defaults fill in the rest. */
export const partialConfigSchema = z.object(
  Object.fromEntries(
    Object.entries(ingestConfigSchema.omit({ expires_at: true }).shape).map(([name, field]) => [
      name,
      field instanceof z.ZodDefault ? field.unwrap().optional() : field,
    ]),
  ),
);

const name = plainText.trim().min(1).max(200);
const rules = {
  types: z
    .array(
      z
        .string()
        .toLowerCase()
        .regex(/^[\w.+-]+(\/(\*|[\w.+-]*))?$/, 'must be the start of a MIME type, such as image/'),
    )
    .min(1)
    .max(100)
    .describe('Starts of MIME types, such as `image/`. The bytes decide what a file is.'),
  maxBytes: z.int().min(1),
  tags: tagsSchema.describe("Added to the upload's own."),
  metadata: metadataSchema.describe("It wins over the upload's own."),
  config: partialConfigSchema.describe(
    "Each field that is given wins over the upload's own, but cannot turn off its moderation.",
  ),
  requiresSignature: z.boolean(),
  folder: folderSchema.describe('Its tokens may set paths under this folder. Without it, they may set none.'),
};
const clearable = Object.fromEntries(Object.entries(rules).map(([field, schema]) => [field, schema.nullish()])) as {
  [Field in keyof typeof rules]: z.ZodOptional<z.ZodNullable<(typeof rules)[Field]>>;
};

export const presetInputSchema = z.object({ name, ...clearable });
export const presetPatchSchema = presetInputSchema
  .partial()
  .describe('Each field that is given is replaced. Null removes it.');
export const presetSchema = z
  .object(rules)
  .partial()
  .extend({ id: z.uuid(), name, createdAt: z.iso.datetime() })
  .meta({ id: 'UploadPreset' });

export type PresetInput = z.output<typeof presetInputSchema>;
export type Preset = z.output<typeof presetSchema>;

function found(preset: StoredPreset | undefined): Preset {
  if (!preset) throw new NotFound('Upload preset not found');
  return preset as Preset;
}

/** Limits and defaults for what a token may upload. Each is known by its id or its name. */
@Injectable()
export class UploadPresets {
  constructor(
    private readonly settings: Settings,
    private readonly presets: PresetRepository,
    private readonly checks: ConfigChecks,
  ) {}

  async list(tenant: TenantId): Promise<Preset[]> {
    return (await this.presets.list(tenant)).map(found);
  }

  async get(tenant: TenantId, nameOrId: string): Promise<Preset> {
    return found(await this.presets.find(tenant, nameOrId));
  }

  async create(tenant: TenantId, { name: given, ...fields }: PresetInput): Promise<Preset> {
    return found(await this.presets.create(tenant, given, await this.checked(fields)));
  }

  async edit(tenant: TenantId, nameOrId: string, patch: Partial<PresetInput>): Promise<Preset> {
    const { id, createdAt, name: given, ...fields } = { ...(await this.get(tenant, nameOrId)), ...patch };
    return found(await this.presets.update(tenant, id, given, await this.checked(fields)));
  }

  async remove(tenant: TenantId, nameOrId: string): Promise<Acknowledgement> {
    const { id } = await this.get(tenant, nameOrId);
    await this.presets.remove(tenant, id);
    return { id, message: 'Upload preset deleted' };
  }

  private async checked(fields: Omit<PresetInput, 'name'>): Promise<object> {
    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
    checkAnnotations(given, this.settings);
    await this.checks.run(ingestConfigSchema.parse(given.config ?? {}));
    return given;
  }
}
