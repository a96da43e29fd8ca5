import { z } from 'zod';
import { toSql } from '#assets';
import { BadInput, isUuid, sql, validate, type Sql, type TenantId } from '#platform';
import { accessTypes, resourceTypes, type Namespace } from '../../urls/cloudinary/public-ids.js';
import { items, text, type Params } from '../params.js';
import * as columns from '../resources/columns.js';

/** What the part of a URL after `resources/` names. */
export type Selection =
  | { is: 'one'; namespace: Namespace; publicId: string }
  | { is: 'id'; id: string }
  /** `keys` are the parameters that have been used for it. */
  | { is: 'many'; where: Sql; namespace?: Namespace; isByTag?: true; keys: string[] };

/** An `asset_id` is our id without its dashes. */
export function idOf(assetId: string): string | undefined {
  const id = assetId.replace(/^(\w{8})(\w{4})(\w{4})(\w{4})(\w{12})$/, '$1-$2-$3-$4-$5');
  return isUuid(id) ? id.toLowerCase() : undefined;
}

export function selectionOf(tenant: TenantId, path: string, params: Params): Selection {
  const [first = '', second, ...others] = validate(z.object({ path: text }), { path }).path.split('/');
  const rest = others.join('/');
  const given = <Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> =>
    validate(z.object(shape), params);
  const id = second === undefined && idOf(first);
  if (id) return { is: 'id', id };
  if (first === 'by_asset_ids') {
    const ids = given({ asset_ids: items(100) }).asset_ids.flatMap((one) => idOf(one) ?? []);
    return { is: 'many', where: toSql({ is: 'among', ids }, tenant), keys: ['asset_ids'] };
  }
  if (first === 'by_asset_folder') {
    const { asset_folder: folder = '' } = given({ asset_folder: text.optional() });
    return { is: 'many', where: sql`${columns.assetFolder} = ${folder}`, keys: ['asset_folder'] };
  }

  const resourceType = resourceTypes.find((known) => known === first);
  const type = accessTypes.find((known) => known === second);
  const ofType = columns.inNamespace({ resourceType, type });
  if (resourceType && type && rest) return { is: 'one', namespace: { resourceType, type }, publicId: rest };
  if (resourceType && (type ?? second === undefined))
    return { is: 'many', where: ofType, namespace: type && { resourceType, type }, keys: [] };
  if (resourceType && second === 'tags' && rest)
    return {
      is: 'many',
      where: sql`${ofType} AND ${toSql({ is: 'tag', text: rest }, tenant)}`,
      isByTag: true,
      keys: [],
    };
  if (resourceType && second === 'context' && !rest) {
    const { key, value } = given({ key: text, value: text.optional() });
    const held = sql`${columns.context} ->> ${key}::text`;
    return {
      is: 'many',
      where: sql`${ofType} AND ${held} ${value === undefined ? sql`IS NOT NULL` : sql`= ${value}`}`,
      keys: ['key', 'value'],
    };
  }
  throw new BadInput(`Safelight does not support resources/${path.slice(0, 200).toWellFormed()}`);
}
