import { Injectable } from '@nestjs/common';
import { codeOf, Conflict, Database, sql, type Sql, type TenantId } from '#platform';
import type { UploadRules } from '../caller.js';

export type StoredPreset = UploadRules & { id: string; name: string; createdAt: string };

/** The rows of `upload_preset`, to which tokens are bound. `upload` checks their rules, and applies them. */
@Injectable()
export class PresetRepository {
  constructor(private readonly database: Database) {}

  list(tenant: TenantId): Promise<StoredPreset[]> {
    return this.run(sql`SELECT * FROM upload_preset WHERE tenant_id = ${tenant} ORDER BY created_at`);
  }

  async find(tenant: TenantId, nameOrId: string): Promise<StoredPreset | undefined> {
    const presets = await this.list(tenant);
    return presets.find(({ id }) => id === nameOrId.toLowerCase()) ?? presets.find(({ name }) => name === nameOrId);
  }

  create(tenant: TenantId, name: string, rules: object): Promise<StoredPreset | undefined> {
    return this.save(sql`INSERT INTO upload_preset (tenant_id, name, rules) VALUES (${tenant}, ${name}, ${rules})`);
  }

  update(tenant: TenantId, id: string, name: string, rules: object): Promise<StoredPreset | undefined> {
    return this.save(
      sql`UPDATE upload_preset SET name = ${name}, rules = ${rules} WHERE tenant_id = ${tenant} AND id = ${id}`,
    );
  }

  /** The preset's tokens end with it, as they would otherwise be without limits. */
  async remove(tenant: TenantId, id: string): Promise<void> {
    await this.database.rows(sql`DELETE FROM upload_preset WHERE tenant_id = ${tenant} AND id = ${id}`);
  }

  private async save(statement: Sql): Promise<StoredPreset | undefined> {
    const [preset] = await this.run(sql`${statement} RETURNING *`).catch((error: unknown) => {
      throw codeOf(error) === '23505' ? new Conflict('Another upload preset has this name') : error;
    });
    return preset;
  }

  private async run(statement: Sql): Promise<StoredPreset[]> {
    const rows = await this.database.rows<{ id: string; name: string; rules: object; createdAt: Date }>(statement);
    return rows.map(({ id, name, rules, createdAt }) => ({ id, name, ...rules, createdAt: createdAt.toISOString() }));
  }
}
