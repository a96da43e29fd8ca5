import type { Facet, ShownAsset } from '#assets';
import { sql, type Sql } from '#platform';
import type { Place } from '#vectors';
import type { SearchBody } from './schemas.js';

export type Moment = Place & { score: number };

/** Where in each of these assets something was found, by id. */
export type Moments = (assets: ShownAsset[]) => Promise<Map<string, Moment[]>>;

/** Which assets match a query, and how well. */
export interface Ranking {
  /** Narrows a statement over `asset` to the matches. */
  join: Sql;
  /** The same for some matches, among which are the first `count` in the order, with an expression for their scores. */
  first: (sort: SearchBody['sort'], count: number) => Promise<{ join: Sql; score: Sql }>;
  /** The number of matches in the scope, where it is known without a statement. */
  total?: number;
  /** The same for each value of a facet. Months are in UTC. */
  countBy?: (facet: Facet) => Promise<Map<string, number>>;
  /** More may match than were looked at. */
  capped?: boolean;
  moments?: Moments;
}

export const maxMoments = 5;

const allAtOnce = (join: Sql, score: Sql): Ranking => ({ join, first: () => Promise.resolve({ join, score }) });

export const everything = allAtOnce(sql``, sql`1`);

/** Assets and their scores, by id. */
export type Scored = Required<Pick<Ranking, 'capped' | 'moments'>> & { scores: Map<string, number> };

export function byScores({ scores, ...rest }: Scored): Ranking {
  const hits = sql`unnest(${[...scores.keys()]}::uuid[], ${[...scores.values()]}::float8[]) AS hit (id, score)`;
  return { ...rest, ...allAtOnce(sql`JOIN ${hits} ON hit.id = asset.id`, sql`hit.score`) };
}

/** The moments of each source in turn, but for those that an earlier source has given. */
export function inTurn(...sources: (Moments | undefined)[]): Moments {
  const overlaps = (a: Moment, b: Moment): boolean =>
    a.page === undefined ? (a.start ?? 0) < (b.end ?? 0) && (b.start ?? 0) < (a.end ?? 0) : a.page === b.page;
  return async (assets) => {
    const merged = new Map<string, Moment[]>();
    for (const found of await Promise.all(sources.map(async (source) => (await source?.(assets)) ?? []))) {
      for (const [id, moments] of found) {
        const earlier = merged.get(id) ?? [];
        const fresh = moments.filter((moment) => !earlier.some((other) => overlaps(other, moment)));
        merged.set(id, [...earlier, ...fresh].slice(0, maxMoments));
      }
    }
    return merged;
  };
}
