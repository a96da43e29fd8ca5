import { Presets, SingleBar } from 'cli-progress';

/** A bar on standard error. In a pipe or a log it is a line every ten seconds. */
export function progressBar(format: string, barsize = 20): SingleBar {
  const options = { format, barsize, noTTYOutput: true, notTTYSchedule: 10_000, linewrap: true, etaBuffer: 50 };
  return new SingleBar(options, Presets.shades_classic);
}
