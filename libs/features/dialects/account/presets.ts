import { Injectable } from '@nestjs/common';
import { Conflict, Database, NotFound, plainText, sql, type Sql, type TenantId } from '#platform';

/** An upload preset of Cloudinary's kind. Its settings are upload parameters, which our own presets cannot hold. */
export interface Preset {
  name: string;
  isUnsigned: boolean;
  settings: Record<string, unknown>;
}

const columns = sql`name, is_unsigned, settings`;

export const presetNotFound = (name: string): NotFound =>
  new NotFound(`No upload preset has the name ${name.slice(0, 200).toWellFormed()}`);

@Injectable()
export class Presets {
  constructor(private readonly database: Database) {}

  list(tenant: TenantId, after: string, limit: number): Promise<Preset[]> {
    return this.database.rows(sql`
      SELECT ${columns} FROM cloudinary_preset WHERE tenant_id = ${tenant} AND name > ${after} ORDER BY name LIMIT ${limit}`);
  }

  find(tenant: TenantId, name: string): Promise<Preset | undefined> {
    return this.named(tenant, name, sql`SELECT ${columns} FROM cloudinary_preset`);
  }

  async create(tenant: TenantId, { name, isUnsigned, settings }: Preset): Promise<void> {
    const isAdded = await this.database.exists(sql`
      INSERT INTO cloudinary_preset VALUES (${tenant}, ${name}, ${isUnsigned}, ${settings}) ON CONFLICT DO NOTHING RETURNING name`);
    if (!isAdded) throw new Conflict(`An upload preset with the name ${name} already exists`);
  }

  /** The settings that are given are added to those that it has. */
  async update(tenant: TenantId, name: string, isUnsigned: boolean | undefined, settings: object): Promise<void> {
    const update = sql`UPDATE cloudinary_preset SET is_unsigned = coalesce(${isUnsigned ?? null}, is_unsigned), settings = settings || ${settings}::jsonb`;
    if (!(await this.named(tenant, name, update, sql`RETURNING name`))) throw presetNotFound(name);
  }

  async remove(tenant: TenantId, name: string): Promise<void> {
    if (!(await this.named(tenant, name, sql`DELETE FROM cloudinary_preset`, sql`RETURNING name`)))
      throw presetNotFound(name);
  }

  private async named(tenant: TenantId, name: string, statement: Sql, rest = sql``): Promise<Preset | undefined> {
    if (!plainText.safeParse(name).success) return undefined;
    return this.database.row(sql`${statement} WHERE tenant_id = ${tenant} AND name = ${name} ${rest}`);
  }
}
