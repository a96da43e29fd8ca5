export async function* batches<Item>(items: AsyncIterable<Item>, size: number): AsyncIterable<Item[]> {
  const batch: Item[] = [];
  for await (const item of items) if (batch.push(item) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
