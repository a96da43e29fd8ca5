import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { log, ObjectStore, within } from '#platform';

export const storageCheckSchema = z.object({ ok: z.boolean(), latencyMs: z.number() });

/** Whether the store answers. The cause of a failure goes to the log, as it may name the host or the bucket. */
@Injectable()
export class StorageCheck {
  constructor(private readonly objects: ObjectStore) {}

  async run(): Promise<z.output<typeof storageCheckSchema>> {
    const began = performance.now();
    const ok = await within(5000, 'no answer in 5 s', this.objects.check()).then(
      () => true,
      (error: unknown) => {
        log.warn({ err: error }, 'the object store failed a check');
        return false;
      },
    );
    return { ok, latencyMs: Math.round(performance.now() - began) };
  }
}
