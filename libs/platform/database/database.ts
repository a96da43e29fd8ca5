import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import type { Settings } from '../config/settings.js';
import { codeOf, isNetworkError, messageOf, Unavailable } from '../errors.js';
import { Watchdog } from '../runtime/watchdog.js';
import { FairQueue } from '../waiting/fair-queue.js';
import { requester } from '../waiting/requester.js';
import { cancelOn, type Backend } from './cancel.js';
import { ConnectionPool } from './connection-pool.js';
import type { Migration } from './migration.js';
import { raw, sql, type Sql } from './sql.js';

/** Something that runs statements. Rows come back with their columns in camel case. */
export abstract class Session {
  abstract rows<Row = unknown>(statement: Sql): Promise<Row[]>;

  async row<Row = unknown>(statement: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(statement))[0];
  }

  /** For a statement that cannot fail to give a row. */
  async one<Row = unknown>(statement: Sql): Promise<Row> {
    const row = await this.row<Row>(statement);
    if (row === undefined) throw new Error('a statement that must give a row gave none');
    return row;
  }

  /** For a statement of one column. */
  async column<Value>(statement: Sql): Promise<Value[]> {
    const rows = await this.rows<Record<string, Value>>(statement);
    return rows.map((row) => Object.values(row)[0] as Value);
  }

  /** For a statement of one column that cannot fail to give a row. */
  async value<Value>(statement: Sql): Promise<Value> {
    return Object.values(await this.one<Record<string, Value>>(statement))[0] as Value;
  }

  /** Whether the statement gives a row. */
  async exists(statement: Sql): Promise<boolean> {
    return (await this.rows(statement)).length > 0;
  }
}

export class Transaction extends Session {
  readonly followUps: (() => void)[] = [];

  constructor(private readonly runner: QueryRunner) {
    super();
  }

  rows<Row = unknown>(statement: Sql): Promise<Row[]> {
    return run<Row>(this.runner, statement);
  }

  /** Holds back every other transaction that asks for the same name, until this one ends. */
  async lock(name: string): Promise<void> {
    await this.rows(sql`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
  }

  afterCommit(action: () => void): void {
    this.followUps.push(action);
  }
}

export class Database extends Session {
  private readonly watchdog: Watchdog;
  private readonly connections: FairQueue;
  private readonly inTransaction = new AsyncLocalStorage<true>();
  private readonly pool: ConnectionPool;

  constructor(settings: Pick<Settings, 'databaseUrl' | 'databasePoolSize'>, migrations: Migration[] = []) {
    super();
    this.pool = new ConnectionPool(settings, migrations);
    this.watchdog = new Watchdog((signal) => this.pool.probe(signal));
    const spare = settings.databasePoolSize >= 4 ? 2 : 0;
    this.connections = new FairQueue({
      resource: 'database connections',
      capacity: settings.databasePoolSize - spare,
      spare,
      // A token's search may keep a core busy for minutes, and cannot be made to give way. A visitor's statements are all short.
      maxHeld: ({ isBounded, isVisitor }) => (isBounded && !isVisitor ? 1 : Infinity),
      share: { held: Math.ceil(settings.databasePoolSize / 5) },
      maxWaitSeconds: 60,
      finishesWrites: true,
    });
  }

  rows<Row = unknown>(statement: Sql): Promise<Row[]> {
    const { onlyReads, signal } = requester.current() ?? {};
    return this.withRunner(async (runner) => {
      if (!onlyReads || !signal) return run<Row>(runner, statement);
      return cancelOn(signal, (await runner.connect()) as Backend, run<Row>(runner, statement));
    });
  }

  /** `work` runs again if PostgreSQL ends it to break a deadlock, so it must do nothing but use `tx`. */
  async transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.attempt(work);
      } catch (error) {
        if (codeOf(error) !== '40P01' || tries === 3) throw error;
      }
    }
  }

  private attempt<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.withRunner(async (runner) => {
      const tx = new Transaction(runner);
      const result = await runner.manager.transaction(() => this.inTransaction.run(true, work, tx));
      for (const action of tx.followUps) action();
      return result;
    });
  }

  /** Applies the migrations that are due, all or none, and names them. Several processes may call it at once. */
  async migrate(): Promise<string[]> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.withRunner((runner) => runner.manager.transaction(() => applyMigrations(runner)));
      } catch (error) {
        if (!/^(55P03|40P01)$/.test(codeOf(error))) throw error;
        if (tries === 100) throw new Unavailable('A long transaction, such as a backup, keeps the migration waiting');
        await sleep(500 + 2000 * Math.random());
      }
    }
  }

  /**
   * Builds the schema anew as these migrations left it, lets `fill` write its rows, and migrates those. All of it, or
   * none. `emptying` is the statement that drops the present tables.
   */
  rebuildAt(names: string[], emptying: Sql, fill: (tx: Transaction) => Promise<void>): Promise<void> {
    return this.withRunner((runner) =>
      runner.manager.transaction(async () => {
        const tx = new Transaction(runner);
        const executor = new MigrationExecutor(runner.dataSource, runner);
        await tx.lock('migrations');
        await tx.rows(emptying);
        for (const pending of await executor.getPendingMigrations())
          if (names.includes(pending.name)) await executor.executeMigration(pending);
        await fill(tx);
        await executor.executePendingMigrations();
      }),
    );
  }

  async check(): Promise<void> {
    const isReadOnly = await this.value<boolean>(
      sql`SELECT current_setting('transaction_read_only') = 'on', EXISTS (SELECT FROM migrations)`,
    );
    if (isReadOnly) throw new Unavailable('PostgreSQL is unavailable: the server is read-only');
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    const silent = (): Unavailable => new Unavailable('PostgreSQL is unavailable: it does not answer');
    const guarded = (): Promise<Result> => this.watchdog.guard(() => this.borrow(work), silent);
    // A statement from within a transaction would wait for the turn that its own transaction holds.
    return requester.current() && !this.inTransaction.getStore() ? this.connections.run(guarded) : guarded();
  }

  private async borrow<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    let runner: QueryRunner | undefined;
    try {
      runner = (await this.pool.open()).createQueryRunner();
      return await work(runner);
    } catch (error) {
      // During an upgrade, a worker may start a moment before the migrations have run.
      if (/^42(P01|703)$/.test(codeOf(error)))
        throw new Unavailable('The database schema is not up to date', { cause: error });
      if (!isOutage(error)) throw error;
      this.pool.followPrimary();
      throw new Unavailable('PostgreSQL is unavailable', { cause: error });
    } finally {
      await runner?.release();
    }
  }
}

/**
 * Other processes may be serving meanwhile, and their transactions take their locks in any order. So every lock is taken
 * first, while giving up costs nothing. The wait is just over the second after which PostgreSQL stops an autovacuum for it.
 */
async function applyMigrations(runner: QueryRunner): Promise<string[]> {
  const tx = new Transaction(runner);
  const executor = new MigrationExecutor(runner.dataSource, runner);
  await tx.lock('migrations');
  if ((await executor.getPendingMigrations()).length === 0) return [];
  const tables = await tx.value<string | null>(sql`
    SELECT string_agg(quote_ident(tablename), ',' ORDER BY tablename) AS tables FROM pg_tables
    WHERE schemaname = current_schema() AND tablename <> 'migrations' AND pg_has_role(tableowner, 'USAGE')`);
  await tx.rows(sql`SET LOCAL lock_timeout = '1100ms'`);
  if (tables) await tx.rows(raw(`LOCK ${tables}`));
  return (await executor.executePendingMigrations()).map(({ name }) => name);
}

function isOutage(error: unknown): boolean {
  // SQLSTATE classes: connection exception, insufficient resources, a server that is stopping or starting,
  // and one that is read-only.
  if (isNetworkError(error) || /^(08|53|57P|25006)/.test(codeOf(error))) return true;
  return /^(Connection terminated|timeout expired|timeout exceeded when trying to connect|Client has encountered a connection error|Query runner already released|Driver not Connected|Cannot use a pool after)/.test(
    messageOf(error),
  );
}

async function run<Row>(runner: QueryRunner, statement: Sql): Promise<Row[]> {
  const parameters: unknown[] = [];
  const records = (await runner.query(statement.compile(parameters), parameters, true)).records as Record<
    string,
    unknown
  >[];
  const names = Object.keys(records[0] ?? {}).map((column) => [column, camelCase(column)] as const);
  return records.map((record) => Object.fromEntries(names.map(([column, name]) => [name, record[column]])) as Row);
}

function camelCase(column: string): string {
  return column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
