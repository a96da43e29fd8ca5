import { setFlagsFromString } from 'node:v8';

/** For a program that pictures pass through. V8 would collect its whole heap for every photo or two, as their buffers go by. */
export function collectGarbageRarely(): void {
  setFlagsFromString('--external-memory-accounted-in-global-limit');
  setFlagsFromString('--heap-growing-percent=150');
}
