import { Injectable } from '@nestjs/common';
import { BadInput, Database, sql, type Transaction } from '#platform';
import type { Caller } from '#tenants';
import { FaceNamingService, faceNotFound } from '../face-naming.service.js';
import { within, type FaceScope } from '../face-scope.js';
import { PeopleReader } from './people-reader.js';
import type { Person } from './schemas.js';

/** A user's corrections to the groups. */
@Injectable()
export class PeopleEditor {
  constructor(
    private readonly database: Database,
    private readonly naming: FaceNamingService,
    private readonly people: PeopleReader,
  ) {}

  /** Someone else who has the name stays another person. */
  rename(caller: Caller, id: string, name: string | null): Promise<Person> {
    return this.edit(caller, id, async (tx, scope) => {
      const faces = sql`person_id = ${id}`;
      if (name) await this.naming.rename(tx, scope, name, faces);
      else await this.naming.change(tx, scope, sql`name = NULL, named_by_user = false`, faces);
      return this.people.get(caller, id, tx);
    });
  }

  /** The first of them to have a name gives it to all. */
  merge(caller: Caller, id: string, ids: string[]): Promise<Person> {
    return this.edit(caller, id, async (tx, scope, person) => {
      let { name } = person;
      for (const other of ids) {
        const merged = await this.people.get(caller, other, tx);
        if (!(await tx.row(sql`SELECT FROM face WHERE ${within(scope)} AND person_id = ${other} LIMIT 1`)))
          throw new BadInput(`ids: ${other} cannot be merged, as one of the two is private to an end user`);
        name ??= merged.name;
      }
      await tx.rows(
        sql`UPDATE face SET person_id = ${id}, detached = false WHERE ${within(scope)} AND person_id = ANY (${ids})`,
      );
      if (name) await this.naming.rename(tx, scope, name, sql`person_id = ${id}`);
      return this.people.get(caller, id, tx);
    });
  }

  /** Gives the person that the face is then. */
  takeOut(caller: Caller, id: string, faceId: string): Promise<Person> {
    return this.edit(caller, id, async (tx, scope) => {
      const personOf = async (): Promise<string | undefined> =>
        (await tx.column<string>(sql`SELECT person_id FROM face WHERE ${within(scope)} AND face_id = ${faceId}`))[0];
      if ((await personOf()) !== id) throw faceNotFound();
      await this.naming.detach(tx, scope, faceId, id);
      return this.people.get(caller, (await personOf()) ?? id, tx);
    });
  }

  private edit(
    caller: Caller,
    id: string,
    work: (tx: Transaction, scope: FaceScope, person: Person) => Promise<Person>,
  ): Promise<Person> {
    return this.database.transaction(async (tx) =>
      work(tx, await this.naming.begin(tx, caller, sql`person_id = ${id}`), await this.people.get(caller, id, tx)),
    );
  }
}
