import { availableParallelism } from 'node:os';
import { loadSettings, settingsSchema } from '../config/settings.js';

/** The cores to size threads for. A pod with no CPU limit sees every core of its node, but has only its share of them. */
export function cpuCount(): number {
  const { cpus = Infinity } = loadSettings(settingsSchema.pick({ cpus: true }));
  return Math.min(cpus, availableParallelism());
}
