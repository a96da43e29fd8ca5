import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { checkJson } from '#assets';
import { Reports } from '#billing';
import { BadInput, Settings } from '#platform';
import { NamedTransformations } from '../../account/named-transformations.js';
import { presetNotFound, Presets, type Preset } from '../../account/presets.js';
import { infoOf } from '../../urls/cloudinary/long-names.js';
import type { Call } from '../call.js';
import { flag, read, text, type Params } from '../params.js';
import type { Json } from '../resources/answers.js';
import { uploadParamsSchema } from '../upload/upload-params.js';
import { keyIn, pageOf, pageSchema } from './paging.js';

/** The Admin API lists a name with the `t_` that it has in a URL, and takes it either way. */
const name = text.transform((given) => given.replace(/^t_/, ''));
const listSchema = pageSchema.extend({ transformation: name.optional(), named: flag.optional() });
const createSchema = z.object({ name, transformation: text });
const updateSchema = z.object({
  transformation: name,
  unsafe_update: text.optional(),
  allowed_for_strict: flag.optional(),
});
const deleteSchema = z.object({ transformation: name, invalidate: flag.optional() });
const presetSchema = z.object({ name: text.pipe(z.string().max(200)).optional(), unsigned: flag.optional() });

const shownPreset = ({ name, isUnsigned, settings }: Preset): Json => ({ name, unsigned: isUnsigned, settings });
const shownTransformation = (name: string): Json => ({
  name: `t_${name}`,
  named: true,
  allowed_for_strict: true,
  used: false,
});

/** The Admin API's `usage`, `transformations` and `upload_presets`. */
@Injectable()
export class AccountApi {
  constructor(
    private readonly settings: Settings,
    private readonly reports: Reports,
    private readonly transformations: NamedTransformations,
    private readonly presets: Presets,
  ) {}

  /** Of this month. */
  async usage({ caller }: Call): Promise<Json> {
    const { storage, usage } = await this.reports.stats(caller.tenant);
    const quantity = (type: string): number => usage.find((line) => line.type === type)?.quantity ?? 0;
    return {
      plan: 'Safelight',
      last_updated: new Date().toISOString().slice(0, 10),
      resources: storage.assetCount,
      objects: { usage: storage.assetCount },
      storage: { usage: storage.bytes },
      bandwidth: { usage: Math.round(quantity('bandwidth') * 1024 ** 3) },
      transformations: { usage: quantity('render') },
    };
  }

  async listTransformations({ caller: { tenant }, params }: Call): Promise<Json> {
    const { transformation, max_results: limit, next_cursor: cursor } = read(listSchema, params);
    if (transformation !== undefined) {
      const { steps } = await this.transformations.get(tenant, transformation);
      return { ...shownTransformation(transformation), info: infoOf(steps), derived: [] };
    }
    const { items, next_cursor } = pageOf(
      await this.transformations.list(tenant, keyIn(cursor), limit + 1),
      limit,
      (last) => last.name,
    );
    return { transformations: items.map((item) => shownTransformation(item.name)), next_cursor };
  }

  async createTransformation({ caller, params }: Call): Promise<Json> {
    const { name, transformation } = read(createSchema, params);
    await this.transformations.create(caller.tenant, name, transformation);
    return { message: 'created', id: name };
  }

  async updateTransformation({ caller: { tenant }, params }: Call): Promise<Json> {
    const { transformation: name, unsafe_update: steps, allowed_for_strict: isAllowed } = read(updateSchema, params);
    if (isAllowed === false)
      throw new BadInput('Safelight does not support allowed_for_strict=false. Any URL may use a named transformation');
    await (steps === undefined
      ? this.transformations.get(tenant, name)
      : this.transformations.update(tenant, name, steps));
    return { message: 'updated', id: name };
  }

  async deleteTransformation({ caller, params }: Call): Promise<Json> {
    const { transformation: name } = read(deleteSchema, params);
    await this.transformations.remove(caller.tenant, name);
    return { message: 'deleted', id: name };
  }

  async listPresets({ caller, params }: Call): Promise<Json> {
    const { max_results: limit, next_cursor: cursor } = read(pageSchema, params);
    const { items, next_cursor } = pageOf(
      await this.presets.list(caller.tenant, keyIn(cursor), limit + 1),
      limit,
      (last) => last.name,
    );
    return { presets: items.map(shownPreset), next_cursor };
  }

  async getPreset({ caller }: Call, name: string): Promise<Json> {
    const preset = await this.presets.find(caller.tenant, name);
    if (!preset) throw presetNotFound(name);
    return shownPreset(preset);
  }

  async createPreset({ caller, params }: Call): Promise<Json> {
    const { name = randomBytes(4).toString('hex'), unsigned = false, settings } = this.presetIn(params);
    await this.presets.create(caller.tenant, { name, isUnsigned: unsigned, settings });
    return { message: 'created', name, id: name };
  }

  async updatePreset({ caller, params }: Call, name: string): Promise<Json> {
    const { unsigned, settings } = this.presetIn(params);
    await this.presets.update(caller.tenant, name, unsigned, settings);
    return { message: 'updated', id: name };
  }

  async deletePreset({ caller }: Call, name: string): Promise<Json> {
    await this.presets.remove(caller.tenant, name);
    return { message: 'deleted', id: name };
  }

  /** Only the settings that are given are kept, each as its parameter is read. */
  private presetIn({ name, unsigned, ...given }: Params): z.output<typeof presetSchema> & { settings: Params } {
    const parsed = Object.entries(read(uploadParamsSchema.omit({ upload_preset: true }), given));
    const settings = Object.fromEntries(parsed.filter(([key]) => key in given));
    checkJson('settings', settings, this.settings);
    return { ...read(presetSchema, { name, unsigned }), settings };
  }
}
