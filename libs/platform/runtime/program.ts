import { format } from 'node:util';
import { Logger, type INestApplicationContext } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { z } from 'zod';
import { loadSettings, Settings } from '../config/settings.js';
import { messageOf } from '../errors.js';
import { log } from '../logs/log.js';
import { nestLogger } from '../logs/nest-logger.js';
import { Health } from './health.js';
import { listenAddress } from './listen-address.js';
import { startOpsServer } from './ops-server.js';

type ProgramSettings = Pick<Settings, 'host' | 'opsPort' | 'logLevel' | 'shutdownSeconds'>;

export interface Running extends Pick<INestApplicationContext, 'close'> {
  health: Health;
}

/** The life of every long-running program: check the settings, start, and stop cleanly on a signal. */
export async function runProgram<Schema extends z.ZodObject & z.ZodType<ProgramSettings>>(
  schema: Schema,
  start: (settings: z.output<Schema>) => Promise<Running>,
): Promise<void> {
  Logger.overrideLogger(nestLogger);
  // Some libraries write here, and every line of a log must be JSON.
  console.warn = (...parts: unknown[]) => log.warn(format(...parts));
  console.error = console.warn;
  process.on('uncaughtException', die);
  try {
    const settings = loadSettings(schema);
    log.level = settings.logLevel;
    const starting = start(settings);
    let stopping = false;
    const stop = (signal: string): void => {
      if (stopping) return;
      stopping = true;
      log.info(`stopping on ${signal}`);
      // Jobs are handed back at `shutdownSeconds`; this is for whatever still hangs after that.
      setTimeout(() => die(new Error('did not stop in time')), (settings.shutdownSeconds + 3) * 1000);
      starting.then((running) => running.close()).then(() => process.exit(0), die);
    };
    process.on('SIGTERM', stop).on('SIGINT', stop);
    const { health } = await starting;
    if (settings.opsPort !== undefined) await startOpsServer(listenAddress(settings.host), settings.opsPort, health);
    log.info('started');
  } catch (error) {
    die(error);
  }
}

export async function serveHttp(app: NestFastifyApplication): Promise<Running> {
  const { host, port } = app.get(Settings);
  await app.listen(port, listenAddress(host));
  return { health: app.get(Health), close: () => app.close() };
}

function die(error: unknown): never {
  log.fatal({ err: error }, messageOf(error));
  process.exit(1);
}
