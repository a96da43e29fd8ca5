import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Database, PeriodicTask } from '#platform';
import { Ledger, type Charge, type Payer, type Usage } from './ledger.js';

/**
 * Charges for work that saves nothing in the database, so has no transaction to join. They are written together,
 * several times a second. A process that is killed loses its last few, in the tenant's favour.
 */
@Injectable()
export class ChargeBuffer implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly unwritten: Charge[] = [];
  private readonly task = new PeriodicTask('Writing charges', 200, () => this.write());

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  /** `once` is required, so that a write whose answer was lost can be repeated. */
  add(payer: Payer, usage: Usage & { once: string }): void {
    this.unwritten.push({ ...payer, ...usage });
  }

  onApplicationBootstrap(): void {
    this.task.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.task.trigger();
    await this.task.stop();
  }

  private async write(): Promise<void> {
    const charges = this.unwritten.slice(0, 5000);
    if (charges.length === 0) return;
    await this.ledger.enter(this.database, charges);
    this.unwritten.splice(0, charges.length);
  }
}
