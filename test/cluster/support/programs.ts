import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ensureEnvironment } from '#toolchain';
import { launcher, libraryPlatform, unpackDebian } from '../../support/debian.js';

/** Installs what a node runs beside the kubelet. Gives the folder of conda-forge's programs, and a PATH with them all. */
export async function nodePrograms() {
  const bin = await ensureEnvironment({
    name: 'node-services',
    title: 'CoreDNS, Traefik, runc and the CNI plugins',
    conda: ['cni-plugins', 'coredns', 'runc', 'traefik=3'],
  });
  const root = unpackDebian('node', ['containerd', 'iptables', 'iproute2']);
  const links = join(root, 'links');
  const extensions = `XTABLES_LIBDIR=${root}/usr/lib/${libraryPlatform}/xtables`;
  const programs = {
    ip: launcher(root, existsSync(join(root, 'bin/ip')) ? 'bin/ip' : 'usr/bin/ip'),
    ...Object.fromEntries(
      ['', '-save', '-restore'].map((part) => [
        `iptables${part}`,
        launcher(root, `usr/sbin/iptables-nft${part}`, extensions),
      ]),
    ),
  };
  if (mkdirSync(links, { recursive: true }))
    for (const [name, path] of Object.entries(programs)) symlinkSync(path, join(links, name));
  return { bin, path: [bin, links, join(root, 'usr/bin'), process.env.PATH, '/usr/sbin', '/sbin'].join(':') };
}
