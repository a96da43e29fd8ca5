import { Lanes, requester, urgency } from '#platform';

interface Waiter<Input, Output> {
  input: Input;
  resolve: (output: Output) => void;
  reject: (error: unknown) => void;
}

/**
 * Joins the inputs of separate jobs into batches. It never waits for a batch to fill: a lone input runs at once, and
 * those that arrive during a run make up the next, with their parties taking turns. So a long job is many short pieces.
 */
export class Batcher<Input, Output> {
  private readonly urgent = new Lanes<Waiter<Input, Output>>();
  private readonly bulk = new Lanes<Waiter<Input, Output>>();
  private busy = false;

  constructor(
    private readonly maxSize: number,
    private readonly runBatch: (inputs: Input[]) => Promise<Output[]>,
  ) {}

  /** An urgent input goes before the others, and shares its batch with none of them. */
  run(input: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      const lanes = urgency.isUrgent() ? this.urgent : this.bulk;
      lanes.add(lanes.laneOf(requester.party(), performance.now()), { input, resolve, reject });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (!this.urgent.isEmpty || !this.bulk.isEmpty) {
      await urgency.yield(() => !this.urgent.isEmpty);
      await this.settle((this.urgent.isEmpty ? this.bulk : this.urgent).takeInTurn(this.maxSize));
    }
    this.busy = false;
  }

  private async settle(batch: Waiter<Input, Output>[]): Promise<void> {
    try {
      const outputs = await this.runBatch(batch.map(({ input }) => input));
      batch.forEach(({ resolve }, index) => resolve(outputs[index] as Output));
    } catch (error) {
      // One bad input, or a batch too large for the device, must not fail the others.
      if (batch.length === 1) batch[0]?.reject(error);
      else for (const waiter of batch) await this.settle([waiter]);
    }
  }
}

/** Runs items in batches of at most `size`, one batch after another. */
export async function inGroups<Item, Result>(
  items: Item[],
  size: number,
  run: (group: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += size)
    results.push(...(await run(items.slice(start, start + size))));
  return results;
}

export async function oneByOne<Item, Result>(items: Item[], run: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await run(item));
  return results;
}
