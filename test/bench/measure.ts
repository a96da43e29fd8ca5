import { readdirSync, readFileSync } from 'node:fs';
import { programOf, releases } from '../support/release.js';
import { hasSamples } from '../support/samples.js';
import { Stack } from '../support/stack.js';

export async function withStack<Result>(work: (stack: Stack) => Promise<Result>, env = {}, program?: string) {
  const stack = new Stack();
  try {
    return await work(await stack.start({ env, program }));
  } finally {
    await stack.destroy();
  }
}

/** The same on the latest release, which is the baseline of `ingest`, `fairness` and `quality`. */
export const withBaseline = async <Result>(work: (stack: Stack) => Promise<Result>, env = {}) =>
  withStack(work, env, await programOf(releases.at(-1)));

export function needSamples() {
  if (!hasSamples) throw new Error('This benchmark needs the photos in ../shared/samples');
}

export async function seconds(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export const percentile = (values: number[], fraction: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;

export const residentMegabytes = (pid: number) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** CPU time so far of a process and its children, living or ended. */
export function cpuSeconds(pid: number): number {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15).map(Number);
    const children = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && parentOf(name) === pid);
    return sum(ticks) / 100 + sum(children.map((child) => cpuSeconds(Number(child))));
  } catch {
    return 0;
  }
}

function parentOf(pid: string) {
  try {
    return Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[1]);
  } catch {
    return 0;
  }
}

/** The resident memory of a process and the programs that it runs, as its container would count it. */
export function treeMegabytes(pid: number): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return residentMegabytes(pid) + sum(children.map((child) => treeMegabytes(Number(child))));
  } catch {
    return 0;
  }
}
