import { Injectable } from '@nestjs/common';
import { matching, type Library } from '#assets';
import { facesOf, showingNames } from '#faces';
import { Database, join, sql, type Sql, type TenantId } from '#platform';
import { hasWord } from './keywords.js';
import { runsOf, termsIn, type KnownNames, type Term } from './phrase-terms.js';
import type { Scope } from './scope.js';

const maxWords = 16;

/** A column's different values, at one step of its index for each, however many rows have them. */
const distinct = (column: Sql, rows: Sql): Sql => sql`ARRAY(WITH RECURSIVE found (value) AS (
    SELECT min(${column}) ${rows} UNION ALL SELECT (SELECT min(${column}) ${rows} AND ${column} > value) FROM found WHERE value IS NOT NULL
  ) SELECT value FROM found WHERE value IS NOT NULL)`;

/** The assets that a term is true of. */
export function having(library: Library, { kind, names }: Term): Sql {
  return {
    person: sql`asset.id IN (${showingNames(library.tenant, names)})`,
    place: sql`asset.location_string = ANY (${names})`,
    tag: sql`asset.tags && ${names}::text[]`,
    identifier: hasWord(library, names[0] ?? ''),
  }[kind];
}

@Injectable()
export class KnownTerms {
  constructor(private readonly database: Database) {}

  /** Only those that some asset in the scope has, so that scores tell nothing of the others. */
  async in(tenant: TenantId, scope: Scope, phrase: string[]): Promise<Term[]> {
    const words = phrase.slice(0, maxWords);
    const spellings = runsOf(words).flatMap(({ text }) => {
      const lower = text.toLowerCase();
      return [text, lower, text.toUpperCase(), lower.replace(/^./u, capital), lower.replace(/(?<=^| )./gu, capital)];
    });
    const assets = matching(tenant, { where: sql`true` });
    const known = await this.database.one<KnownNames>(sql`
      SELECT ${distinct(sql`name`, facesOf(tenant))} AS people, ${distinct(sql`location_string`, assets)} AS places,
        ARRAY(SELECT DISTINCT tag FROM (SELECT tags ${assets} AND tags && ${[...new Set(spellings)]}::text[] LIMIT 10000) tagged, unnest(tags) AS tag) AS tags`);
    const terms = termsIn(words, known);
    if (terms.length === 0) return [];
    const tests = terms.map(
      (term) => sql`EXISTS (SELECT ${assets} AND ${scope.where} AND ${having(scope.library, term)})`,
    );
    const present = await this.database.value<boolean[]>(sql`SELECT ARRAY[${join(tests, ', ')}] AS present`);
    return terms.filter((_, at) => present[at]);
  }
}

const capital = (letter: string): string => letter.toUpperCase();
