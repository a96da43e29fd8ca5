import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { PeriodicTask } from '#platform';
import { ChargeBuffer } from './charge-buffer.js';
import { payerKey, type Payer } from './ledger.js';

/** The longest that bytes go uncharged. A process that is killed loses that much, in the tenant's favour. */
export const meteringSeconds = 10;

/** Counts the bytes of files and renders that are sent out. It never refuses one. */
@Injectable()
export class BandwidthMeter implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly counted = new Map<string, { payer: Payer; bytes: number }>();
  private readonly task = new PeriodicTask('Metering bandwidth', meteringSeconds * 1000, () => this.flush());

  constructor(private readonly charges: ChargeBuffer) {}

  count(payer: Payer, bytes: number): void {
    const key = payerKey(payer);
    const known = this.counted.get(key);
    if (known) known.bytes += bytes;
    else this.counted.set(key, { payer, bytes });
  }

  /** Counts as much of a streamed answer as is sent, with its headers, before it ends or the client leaves. */
  watch(response: ServerResponse, payer: Payer): void {
    const { socket } = response.req;
    const before = socket.bytesWritten;
    response.once('close', () => {
      if (response.statusCode < 300 && response.req.method === 'GET')
        this.count(payer, socket.bytesWritten - before || 0);
    });
  }

  onApplicationBootstrap(): void {
    this.task.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.task.stop();
    await this.flush();
  }

  private flush(): Promise<void> {
    for (const { payer, bytes } of this.counted.values())
      this.charges.add(payer, { type: 'bandwidth', quantity: bytes / 1024 ** 3, once: randomUUID() });
    this.counted.clear();
    return Promise.resolve();
  }
}
