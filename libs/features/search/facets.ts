import type { Facet } from '#assets';
import { sql, type Sql } from '#platform';
import { monthIn } from './months.js';

/** For each facet, an array of the values that an asset counts toward. It may hold a null. */
export const facetValues = (zone: string): Record<Facet, Sql> => ({
  faces: sql`asset.people`,
  labels: sql`asset.labels`,
  tags: sql`asset.tags`,
  places: sql`ARRAY[asset.location_string]`,
  mimeType: sql`ARRAY[asset.mime_type]`,
  cameraMake: sql`ARRAY[asset.camera_make]`,
  cameraModel: sql`ARRAY[asset.camera_model]`,
  months: sql`ARRAY[${monthIn(zone)}]`,
});

const middleOf = (axis: string, degrees: number): Sql =>
  sql`round((floor((asset.location ->> ${axis})::numeric / ${degrees}) + 0.5) * ${degrees}, 6)::float8`;

/** The same for the squares of the map. */
export const cellValues = (degrees: number): Sql =>
  sql`ARRAY[${middleOf('lat', degrees)} || ',' || ${middleOf('lon', degrees)}]`;
