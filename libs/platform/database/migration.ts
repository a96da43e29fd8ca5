import type { MigrationInterface, QueryRunner } from 'typeorm';

export type Migration = new () => MigrationInterface;

/**
 * A TypeORM migration from plain SQL. `time` orders it among those of all libraries. `@extschema:NAME@` is the schema of
 * an extension, which a provider may have installed outside `public`.
 */
export function migration(title: string, time: string, statements: string): Migration {
  return class implements MigrationInterface {
    readonly name = `${title}${Date.parse(time)}`;

    async up(runner: QueryRunner): Promise<void> {
      const [{ schemas }] = (await runner.query(
        'SELECT json_object_agg(extname, extnamespace::regnamespace::text) AS schemas FROM pg_extension',
      )) as [{ schemas: Partial<Record<string, string>> }];
      await runner.query(statements.replace(/@extschema:(\w+)@/g, (_, name: string) => schemas[name] ?? 'public'));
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
