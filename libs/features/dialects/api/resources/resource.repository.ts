import { Injectable } from '@nestjs/common';
import { matching, unexpired, type Asset } from '#assets';
import { Database, sql, type Sql, type TenantId } from '#platform';
import { accessTypes, resourceTypes, suffixedPath, type Namespace } from '../../urls/cloudinary/public-ids.js';
import * as columns from './columns.js';

/** An asset that has a path, as Cloudinary sees it. */
export interface Resource
  extends
    Namespace,
    Pick<
      Asset,
      'id' | 'fileId' | 'fileHash' | 'size' | 'mimeType' | 'originalName' | 'width' | 'height' | 'tags' | 'status'
    > {
  path: string;
  publicId: string;
  folder: string;
  assetFolder: string;
  displayName: string;
  /** In Unix seconds. */
  createdAt: number;
  version: number;
  context: Record<string, unknown>;
  duration: number | null;
  pages: number | null;
  deliverable: boolean;
  imported: string | null;
}

const selected = sql`asset.id, file_id, file_hash, size, mime_type, original_name, width, height, tags, status, deliverable, path,
  ${columns.publicId} AS public_id, ${columns.resourceType} AS resource_type, ${columns.accessType} AS type, ${columns.folder} AS folder,
  ${columns.assetFolder} AS asset_folder, ${columns.displayName} AS display_name, ${columns.createdAt} AS created_at, ${columns.version} AS version,
  ${columns.imported} AS imported, ${columns.context} AS context, ${columns.duration} AS duration, coalesce(page_count, nullif((picture ->> 'frames')::int, 1)) AS pages`;

/** The FROM and WHERE clauses of a tenant's resources. */
export const resourcesOf = (tenant: TenantId, where: Sql, join?: Sql): Sql =>
  matching(tenant, {
    join,
    where: sql`asset.path IS NOT NULL AND asset.trashed_at IS NULL AND ${unexpired} AND (${where})`,
  });

@Injectable()
export class ResourceRepository {
  constructor(private readonly database: Database) {}

  /** `rest` orders and limits them. `more` is further columns, each with a comma before it. */
  list<More = unknown>(tenant: TenantId, where: Sql, rest: Sql, more = sql``): Promise<(Resource & More)[]> {
    return this.database.rows(sql`SELECT ${selected} ${more} ${resourcesOf(tenant, where)} ${rest}`);
  }

  count(tenant: TenantId, where: Sql): Promise<number> {
    return this.database.value(sql`SELECT count(*) ${resourcesOf(tenant, where)}`);
  }

  /** Those that there are, in the order of the ids. */
  byIds(tenant: TenantId, ids: string[]): Promise<Resource[]> {
    return this.list(tenant, sql`asset.id = ANY (${ids})`, sql`ORDER BY array_position(${ids}::uuid[], asset.id)`);
  }

  byPublicIds(tenant: TenantId, namespace: Namespace, publicIds: string[]): Promise<Resource[]> {
    const paths = publicIds.flatMap((id) => [suffixedPath(id.normalize(), namespace), id.normalize()]);
    const where = sql`asset.path = ANY (${paths}) AND ${columns.inNamespace(namespace)}`;
    return this.list(tenant, where, sql`ORDER BY array_position(${paths}::text[], asset.path COLLATE "default")`);
  }

  async find(tenant: TenantId, namespace: Namespace, publicId: string): Promise<Resource | undefined> {
    return (await this.byPublicIds(tenant, namespace, [publicId]))[0];
  }

  /** Those of any namespace that have this public id, with or without a format's ending. */
  namesakes(tenant: TenantId, publicId: string): Promise<Resource[]> {
    const suffixed = resourceTypes.flatMap((resourceType) =>
      accessTypes.map((type) => suffixedPath(publicId, { resourceType, type })),
    );
    const hasEnding = sql`${columns.hasPrefix(`${publicId}.`)} AND substr(asset.path, char_length(${publicId}) + 2) ~ '^[[:alnum:]]{1,5}$'`;
    return this.list(tenant, sql`asset.path = ANY (${[publicId, ...suffixed]}) OR (${hasEnding})`, sql``);
  }

  /** The path for a new file: its public id, unless a file of another namespace has that. `movedId` is about to give up its own. */
  async freePath(tenant: TenantId, namespace: Namespace, publicId: string, movedId?: string): Promise<string> {
    const [holder] = await this.list(tenant, sql`asset.path = ${publicId}`, sql``);
    return holder && holder.id !== movedId ? suffixedPath(publicId, namespace) : publicId;
  }

  tags(
    tenant: TenantId,
    { resourceType }: Pick<Namespace, 'resourceType'>,
    prefix: string,
    after: string,
    limit: number,
  ): Promise<string[]> {
    const where = sql`${columns.inNamespace({ resourceType })} AND starts_with(tag, ${prefix}) AND tag COLLATE "C" > ${after}`;
    return this.database.column(sql`
      SELECT DISTINCT tag COLLATE "C" AS tag ${resourcesOf(tenant, where, sql`CROSS JOIN unnest(asset.tags) AS tag`)} ORDER BY 1 LIMIT ${limit}`);
  }
}
