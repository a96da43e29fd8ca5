import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFolder } from '#platform';
import { cacheFolder } from '#platform/folders';
import { ensureEnvironment, findProgram } from '#toolchain';
import { run } from '../../operator/support/tools.js';
import { unpackDebian } from '../../support/debian.js';

if (process.getuid() !== 0) throw new Error('Building and running containers needs root: run this with sudo');

const bin = await ensureEnvironment({
  name: 'podman',
  title: 'Podman and Buildah',
  conda: ['podman', 'buildah', 'runc'],
});
const home = join(cacheFolder(), 'containers');
export const policy = ['--signature-policy', join(bin, '../etc/containers/policy.json')];
const storage = ['--root', join(home, 'storage'), '--runroot', join(home, 'run'), '--storage-driver', 'overlay'];

mkdirSync(home, { recursive: true });
// runc and cgroupfs, as crun refuses a machine with both versions of cgroups, and systemd may be absent.
writeFileSync(
  join(home, 'containers.conf'),
  `[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
tmp_dir = "${home}/tmp"
helper_binaries_dir = ["${join(bin, '../lib/podman')}"]
`,
);

export const podmanEnv = {
  PATH: `${process.env.PATH}:${bin}:/usr/sbin:/sbin`,
  PODMAN_IGNORE_CGROUPSV1_WARNING: '1',
  CONTAINERS_CONF: join(home, 'containers.conf'),
};
export const podmanCommand = (...args: string[]): [string, string[]] => [join(bin, 'podman'), [...storage, ...args]];
export const podman = (...args: string[]) => run(...podmanCommand(...args), { env: podmanEnv });

export function build(tag: string, context: string, ...options: string[]) {
  const isolation = ['--isolation', 'chroot', '--network', 'host', '--pull=never', '--layers'];
  return run(join(bin, 'buildah'), [...storage, 'build', ...policy, ...isolation, ...options, '-t', tag, context], {
    env: podmanEnv,
  });
}

/** An image's name as a container runtime completes it. */
export const fullName = (name: string) => `docker.io/${name.includes('/') ? '' : 'library/'}${name}`;

/** The certificates that this machine adds to the public ones, such as a proxy's. */
export const machineCertificates = () =>
  process.env.NODE_EXTRA_CA_CERTS && existsSync(process.env.NODE_EXTRA_CA_CERTS)
    ? readFileSync(process.env.NODE_EXTRA_CA_CERTS, 'utf8')
    : '';

/** A minimal Debian 13, made here so that no image registry is needed. */
export async function debianImage() {
  const tag = 'localhost/debian:trixie';
  if ((await podman('images', '--quiet', tag)).trim()) return tag;
  const unpacked = findProgram('debootstrap')
    ? ''
    : unpackDebian('debootstrap', ['debootstrap', 'debian-archive-keyring']);
  await withFolder(async (folder) => {
    const keyring = `--keyring=${unpacked}/usr/share/keyrings/debian-archive-keyring.gpg`;
    await run(
      `${unpacked}/usr/sbin/debootstrap`,
      ['--variant=minbase', ...(unpacked ? [keyring] : []), 'trixie', `${folder}/root`],
      {
        env: { ...podmanEnv, DEBOOTSTRAP_DIR: `${unpacked}/usr/share/debootstrap` },
      },
    );
    rmSync(`${folder}/root/var/cache/apt/archives`, { recursive: true });
    await run('tar', ['-C', `${folder}/root`, '-cf', `${folder}/root.tar`, '.']);
    await podman('import', ...policy, `${folder}/root.tar`, tag);
  });
  return tag;
}

/** Debian with one major release of Node and its npm, as the official Node images are, and then `more` steps. */
export async function nodeImage(major: number, more = '') {
  const node = await ensureEnvironment({ name: `node${major}`, title: `Node ${major}`, conda: [`nodejs=${major}`] });
  const tag = `localhost/node:${major}`;
  await withFolder(async (folder) => {
    writeFileSync(join(folder, 'machine.crt'), machineCertificates());
    writeFileSync(
      join(folder, 'Dockerfile'),
      `FROM ${await debianImage()}
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
COPY --from=node . /opt/node
# A conda build looks for these where it was installed.
ENV OPENSSL_CONF=/opt/node/ssl/openssl.cnf SSL_CERT_FILE=/opt/node/ssl/cacert.pem
RUN ln -s /opt/node/bin/node /opt/node/bin/npm /opt/node/bin/npx /usr/local/bin/
COPY machine.crt /usr/local/share/ca-certificates/
${machineCertificates() && 'ENV NODE_EXTRA_CA_CERTS=/usr/local/share/ca-certificates/machine.crt'}
${more}
`,
    );
    await build(tag, folder, '--build-context', `node=${dirname(node)}`);
  });
  return tag;
}

/** The variables by which this machine reaches the model hub. */
export const hubVariables = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('HF_')));
