import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { localEnvironments } from '#local-stack';
import { ensureEnvironment } from '#toolchain';

/** A certificate for `localhost` or an address, that nobody trusts, written to NAME.crt and NAME.key in a folder. */
export async function selfSigned(folder: string, name = 'server', address?: string) {
  const [certPath, keyPath] = ['crt', 'key'].map((ending) => join(folder, `${name}.${ending}`));
  const subject = address ? `IP:${address}` : 'DNS:localhost';
  const options = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -addext subjectAltName=${subject}`.split(' ');
  const openssl = join(await ensureEnvironment(localEnvironments.stores), 'openssl');
  execFileSync(openssl, [...options, '-keyout', keyPath, '-out', certPath], { stdio: 'pipe' });
  chmodSync(keyPath, 0o600);
  return { certPath, keyPath, cert: readFileSync(certPath, 'utf8'), key: readFileSync(keyPath, 'utf8') };
}
