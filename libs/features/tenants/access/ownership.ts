import { Injectable } from '@nestjs/common';
import { Database, isUuid, NotFound, type Sql, type UserScope } from '#platform';
import type { Caller } from '../caller.js';

export type KindName = 'asset' | 'group' | 'relationship' | 'face' | 'upload' | 'job';

/** How to tell whose a thing is. The library that stores the kind registers this. */
export interface OwnedKind {
  /** As the route itself says it of an id that names nothing. */
  missing: string;
  /** Default: a UUID. */
  form?: RegExp;
  /** Those of the ids that are the user's, in a column `id`. */
  select: (ids: string[], user: UserScope) => Sql;
}

/** Keeps a confined caller to one end user's things. Anyone else's is as missing as another tenant's. */
@Injectable()
export class Ownership {
  private readonly kinds = new Map<KindName, OwnedKind>();

  constructor(private readonly database: Database) {}

  register(name: KindName, kind: OwnedKind): void {
    this.kinds.set(name, kind);
  }

  async assert(caller: Caller, kind: KindName, id: string): Promise<void> {
    if ((await this.among(caller, kind, [id])).size === 0) throw new NotFound(this.kindOf(kind).missing);
  }

  /** Those of the ids that the caller may reach. A caller who is not confined is left to the route's own check. */
  async among({ tenant, confinedTo }: Caller, kind: KindName, given: string[]): Promise<Set<string>> {
    if (confinedTo === undefined) return new Set(given);
    const { form, select } = this.kindOf(kind);
    const ids = given.map((id) => id.toLowerCase()).filter((id) => form?.test(id) ?? isUuid(id));
    const found = new Set(await this.database.column<string>(select(ids, { tenant, userId: confinedTo })));
    return new Set(given.filter((id) => found.has(id.toLowerCase())));
  }

  private kindOf(name: KindName): OwnedKind {
    const kind = this.kinds.get(name);
    if (!kind) throw new Error(`no library of this program has said whose a ${name} is`);
    return kind;
  }
}
