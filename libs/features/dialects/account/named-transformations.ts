import { Injectable } from '@nestjs/common';
import { Outbox } from '#jobs';
import { BadInput, Conflict, Database, NotFound, sql, type Sql, type TenantId } from '#platform';
import { formatNamed, isFormat } from '../urls/cloudinary/formats.js';
import { namesIn, type NamedSteps } from '../urls/cloudinary/steps.js';
import { translateCloudinary } from '../urls/cloudinary/translate.js';
import { Unsupported } from '../urls/unsupported.js';

export interface NamedTransformation {
  name: string;
  steps: string;
}

const namePattern = /^[^\p{Cc}/,.?&#\\%<>]{1,200}$/u;
const maxStepsLength = 2000;
const maxLookups = 4;

/** The CDN's tag of all renders that use any of a tenant's named transformations. */
export const namedTag = (tenant: TenantId): string => `steps-${tenant}`;

/** Splits what the API calls a transformation, which may end in a format. */
export function splitTransformation(text: string): { steps: string[]; extension?: string } {
  const steps = text.split('/').filter(Boolean);
  const last = steps.at(-1) ?? '';
  return /^\w{2,5}$/.test(last) && isFormat(last)
    ? { steps: steps.slice(0, -1), extension: formatNamed(last) }
    : { steps };
}

/** Cloudinary's named transformations. They are lists of steps, which our own cannot hold. */
@Injectable()
export class NamedTransformations {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  list(tenant: TenantId, after: string, limit: number): Promise<NamedTransformation[]> {
    return this.database.rows(sql`
      SELECT name, steps FROM cloudinary_transformation WHERE tenant_id = ${tenant} AND name > ${after} ORDER BY name LIMIT ${limit}`);
  }

  /** Those that these steps use, at any depth. */
  async usedBy(tenant: TenantId, steps: string[]): Promise<NamedSteps> {
    const found = new Map<string, string>();
    let wanted = namesIn(steps);
    for (let depth = 0; wanted.length > 0 && depth <= maxLookups; depth++) {
      const rows = await this.database.rows<NamedTransformation>(sql`
        SELECT name, steps FROM cloudinary_transformation
        WHERE tenant_id = ${tenant} AND name = ANY (${wanted.filter((name) => namePattern.test(name) && name.isWellFormed())})`);
      for (const row of rows) found.set(row.name, row.steps);
      wanted = namesIn(rows.flatMap((row) => row.steps.split('/'))).filter((name) => !found.has(name));
    }
    return (name) => found.get(name);
  }

  async get(tenant: TenantId, name: string): Promise<NamedTransformation> {
    const found = await this.database.row<NamedTransformation>(sql`
      SELECT name, steps FROM cloudinary_transformation WHERE tenant_id = ${tenant} AND name = ${name}`);
    if (!found) throw notFound(name);
    return found;
  }

  async create(tenant: TenantId, name: string, text: string): Promise<void> {
    if (!namePattern.test(name))
      throw new BadInput('name must be 1 to 200 characters, with none of / , . ? & # \\ % < >');
    const steps = await this.checked(tenant, text);
    const isAdded = await this.database.exists(sql`
      INSERT INTO cloudinary_transformation VALUES (${tenant}, ${name}, ${steps}) ON CONFLICT DO NOTHING RETURNING name`);
    if (!isAdded) throw new Conflict(`A transformation with the name ${name} already exists`);
  }

  async update(tenant: TenantId, name: string, text: string): Promise<void> {
    await this.change(
      tenant,
      name,
      sql`UPDATE cloudinary_transformation SET steps = ${await this.checked(tenant, text)}`,
    );
  }

  remove(tenant: TenantId, name: string): Promise<void> {
    return this.change(tenant, name, sql`DELETE FROM cloudinary_transformation`);
  }

  private change(tenant: TenantId, name: string, statement: Sql): Promise<void> {
    return this.database.transaction(async (tx) => {
      if (!(await tx.exists(sql`${statement} WHERE tenant_id = ${tenant} AND name = ${name} RETURNING name`)))
        throw notFound(name);
      await this.outbox.add(tx, tenant, { name: 'cdn.purge', payload: { tags: [namedTag(tenant)] } });
    });
  }

  /** It must suit a picture or a video. */
  private async checked(tenant: TenantId, text: string): Promise<string> {
    if (text.length > maxStepsLength) throw new BadInput(`transformation must be at most ${maxStepsLength} characters`);
    const { steps: given, extension } = splitTransformation(text);
    const steps = extension ? [...given, `f_${extension}`] : given;
    const named = await this.usedBy(tenant, steps);
    try {
      translateCloudinary({ steps, resourceType: 'image' }, named);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      translateCloudinary(
        { steps, resourceType: 'video', extension: /(^|[,/])sp_/.test(text) ? 'm3u8' : undefined },
        named,
      );
    }
    return steps.join('/');
  }
}

const notFound = (name: string): NotFound => new NotFound(`No transformation has the name ${name}`);
