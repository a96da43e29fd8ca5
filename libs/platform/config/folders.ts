import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function userFolder(xdg: string | undefined, linux: string, mac: string): string {
  return join(xdg || join(homedir(), process.platform === 'darwin' ? mac : linux), 'safelight');
}

/** Where programs and models are kept, for all data folders. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.SAFELIGHT_CACHE || userFolder(env.XDG_CACHE_HOME, '.cache', 'Library/Caches'));
}

export function defaultDataFolder(): string {
  return userFolder(process.env.XDG_DATA_HOME, '.local/share', 'Library/Application Support');
}
