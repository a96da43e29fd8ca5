import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DataFolder } from '../data-folder.js';
import { isListening } from '../ports.js';
import { localEnvironments } from './environments.js';
import type { Service } from './service.js';

/** A folder that only this user can enter. A socket's path has at most 107 bytes, and here must also be a URL as it is. */
function socketFolder(data: DataFolder): string {
  const usual = data.folder('run');
  if (/^[\w./-]{1,90}$/.test(usual)) return usual;
  const short = mkdtempSync('/tmp/safelight-');
  process.once('exit', () => rmSync(short, { recursive: true, force: true }));
  return short;
}

/** Milvus Lite takes no password, so it listens on a Unix socket that other users of the machine cannot reach. */
export const milvus: Service = {
  name: 'milvus',
  urlVariable: 'SAFELIGHT_MILVUS_URL',
  environment: localEnvironments.milvus,
  usesSocket: true,
  prepare({ bin, data }) {
    const host = join(socketFolder(data), 'milvus');
    // It binds to HOST:PORT as gRPC reads that, so the port ends up in the socket's name.
    const socket = `${host}:0`;
    const options = ['--data-dir', data.folder('milvus'), '--host', `unix:${host}`, '--port', '0'];
    return {
      program: {
        command: [join(bin, 'python'), '-I', join(bin, 'milvus-lite'), 'server', ...options],
        isReady: () => isListening(socket),
      },
      settings: { SAFELIGHT_MILVUS_URL: `unix://${socket}` },
    };
  },
};
