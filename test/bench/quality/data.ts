import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A public data set in the folder that BENCH_DATA names. docs/benchmarks.md says what each is, and whose. */
export function dataSet(name: 'imagenet-sample-images' | 'Babel-ImageNet' | 'flickr8k' | 'multi30k' | 'xquad' | 'lfw') {
  const folder = join(process.env.BENCH_DATA ?? '', name);
  if (!process.env.BENCH_DATA || !existsSync(folder))
    return void console.error(`BENCH_DATA has no ${name}, so its figures are left out`);
  return {
    list: (path = '') => readdirSync(join(folder, path)).sort(),
    read: (path: string) => readFileSync(join(folder, path)),
  };
}

/** One picture for each of the 1,000 classes, in their order. */
export function imageNet() {
  const set = dataSet('imagenet-sample-images');
  return set
    ?.list()
    .filter((name) => name.endsWith('.JPEG'))
    .map((name) => () => set.read(name));
}

export const evenly = <Item>(items: Item[], count: number) =>
  Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
