import { getQueueToken } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { Queue } from 'bullmq';
import { Health, log, messageOf, Unavailable, within } from '#platform';
import { bullQueueNames, type BullQueueName } from './catalog.js';

/** The queues, for writing and looking. A call fails promptly while Valkey is down. */
@Injectable()
export class Queues {
  constructor(
    private readonly modules: ModuleRef,
    health: Health,
  ) {
    // Jobs wait in the outbox while Valkey is down, so uploads go on.
    health.report('valkey', () => this.use('ingest', (queue) => queue.isPaused()));
  }

  onModuleInit(): void {
    for (const name of bullQueueNames)
      this.get(name).on('error', (error) => log.debug(`queue ${name}: ${messageOf(error)}`));
  }

  async use<Result>(name: BullQueueName, call: (queue: Queue) => Promise<Result>): Promise<Result> {
    try {
      return await within(3000, 'no answer in 3 s', call(this.get(name)));
    } catch (error) {
      throw new Unavailable('Valkey is unavailable', { cause: error });
    }
  }

  private get(name: BullQueueName): Queue {
    return this.modules.get(getQueueToken(name), { strict: false });
  }
}
