import type { ShownAsset } from '#assets';
import { sql, type Sql } from '#platform';
import type { Place } from '#vectors';

export type Moment = Place & { score: number };

/** Which assets match a query, and how well, as parts of a statement over `asset`. */
export interface Ranking {
  join?: Sql;
  where: Sql;
  /** The same as `where`, in a form that is quick for one asset and uses no index. */
  ofEach?: Sql;
  score: Sql;
  /** More may match than were looked at. */
  capped?: boolean;
  /** Where in each of these assets the query was found, by id. */
  moments?: (assets: ShownAsset[]) => Promise<Map<string, Moment[]>>;
}

export const maxMoments = 5;

export const everything: Ranking = { where: sql`true`, score: sql`1` };

/** Assets and their scores, by id. */
export type Scored = Required<Pick<Ranking, 'capped' | 'moments'>> & { scores: Map<string, number> };

export function byScores({ scores, ...rest }: Scored): Ranking {
  const hits = sql`unnest(${[...scores.keys()]}::uuid[], ${[...scores.values()]}::float8[]) AS hit (id, score)`;
  return { ...rest, join: sql`JOIN ${hits} ON hit.id = asset.id`, where: sql`true`, score: sql`hit.score` };
}
