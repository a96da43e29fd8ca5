import type { MigrationInterface, QueryRunner } from 'typeorm';

export type Migration = new () => MigrationInterface;

/** A TypeORM migration from plain SQL. `time` orders it among those of all libraries. */
export function migration(title: string, time: string, statements: string): Migration {
  return class implements MigrationInterface {
    readonly name = `${title}${Date.parse(time)}`;

    async up(runner: QueryRunner): Promise<void> {
      await runner.query(statements);
    }

    down(): Promise<never> {
      return Promise.reject(new Error('A migration cannot be undone. Restore a backup to go back'));
    }
  };
}

/** In a migration: runs the statement at once on a small database, and on a large one has a worker run it afterwards. */
export const deferred = (name: string, statement: string): string =>
  `SELECT defer('${name}', $deferred$${statement}$deferred$);`;

/** The same for an index, which a worker builds without blocking writes. */
export const deferredIndex = (name: string, definition: string): string =>
  deferred(name, `CREATE INDEX ${name} ON ${definition}`);
