import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from '#platform/folders';
import { findProgram } from '#toolchain';

/**
 * Unpacks Debian packages, and those that they need and the machine lacks, into the cache, for programs that conda-forge
 * does not have. It needs no root, and installs nothing. `patterns` are apt's, so one may name packages of several releases.
 */
export function unpackDebian(
  name: string,
  patterns: string[],
  adapt = (work: string, root: string): unknown => [work, root],
) {
  const root = join(cacheFolder(), 'programs', `debian-${name}`);
  if (existsSync(root)) return root;
  // Suites that run side by side may each do this. The first to finish wins.
  const work = `${root}.${process.pid}.partial`;
  const [archives, unpacked] = [join(work, 'archives'), join(work, 'root')];
  rmSync(work, { recursive: true, force: true });
  for (const folder of ['lists', 'archives']) mkdirSync(join(work, folder, 'partial'), { recursive: true });
  const options = [
    `Dir::State::Lists=${work}/lists`,
    `Dir::Cache=${work}`,
    'APT::Sandbox::User=root',
    'Debug::NoLocking=1',
  ].flatMap((option) => ['-o', option]);
  for (const command of [
    ['update'],
    ['install', '--download-only', '--reinstall', '--no-install-recommends', ...patterns],
  ])
    execFileSync('apt-get', ['-qq', ...options, ...command], { stdio: 'pipe' });
  for (const file of readdirSync(archives).filter((file) => file.endsWith('.deb')))
    execFileSync('dpkg-deb', ['-x', join(archives, file), unpacked]);
  adapt(unpacked, root);
  for (const entry of readdirSync(unpacked, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isSymbolicLink(),
  )) {
    const link = join(entry.parentPath, entry.name);
    const target = readlinkSync(link);
    if (!target.startsWith('/') || !existsSync(unpacked + target)) continue;
    rmSync(link);
    symlinkSync(root + target, link);
  }
  if (!existsSync(root)) renameSync(unpacked, root);
  rmSync(work, { recursive: true });
  return root;
}

export const libraryPlatform = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`;

/** An unpacked program, behind a script that lets it find the libraries that came with it. */
export function launcher(root: string, program: string, variables = '') {
  const path = join(root, `run-${program.split('/').pop()}`);

  const libraries = ['lib', 'usr/lib']
    .flatMap((folder) => [folder, `${folder}/${libraryPlatform}`, `${folder}/${libraryPlatform}/pulseaudio`])
    .map((folder) => join(root, folder));
  if (!existsSync(path))
    writeFileSync(
      path,
      `#!/bin/sh\nLD_LIBRARY_PATH='${[dirname(join(root, program)), ...libraries].join(':')}' ${variables} exec '${join(root, program)}' "$@"\n`,
      { mode: 0o755 },
    );
  return path;
}

export function libreOffice() {
  const installed = findProgram('soffice');
  if (installed) return installed;
  const root = unpackDebian(
    'libreoffice',
    ['libreoffice-writer-nogui', 'libreoffice-calc-nogui'],
    (unpacked, final) => {
      // Its start-up files name absolute paths, and its settings are put in place by an install script.
      const program = join(unpacked, 'usr/lib/libreoffice/program');
      for (const name of readdirSync(program).filter((name) => /^(fundamental|uno)rc$/.test(name))) {
        const text = readFileSync(join(program, name), 'utf8');
        writeFileSync(
          join(program, name),
          text
            .replaceAll('file:///etc/libreoffice/registry', 'file:///usr/lib/libreoffice/share/.registry')
            .replaceAll('file:///', `file://${final}/`),
        );
      }
    },
  );
  return launcher(root, 'usr/lib/libreoffice/program/soffice');
}
