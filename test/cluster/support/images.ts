import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { localEnvironments } from '#local-stack';
import { packageRoot, withFolder } from '#platform';
import { ensureEnvironment, type Environment } from '#toolchain';
import { build, debianImage, fullName, podman } from '../../containers/support/podman.js';
import { buildProduct, image } from '../../containers/support/product-image.js';
import { chart } from '../../operator/support/control-plane.js';
import { eicarSignature } from '../../support/clamd.js';

export const pause = 'localhost/pause:1';

const values = parse(readFileSync(join(chart, 'values.yaml'), 'utf8'));
const nameOf = (service: string) => fullName(values[service].image);

/**
 * The bundled services' images cannot be pulled where the tests run. Each stand-in has the same program, and the name,
 * user, paths and entry point that the chart relies on. Milvus's has Milvus Lite, as no current server is packaged.
 */
const standIns: Record<string, { programs?: Environment; script?: string; steps: string }> = {
  [pause]: { steps: 'USER 65535:65535\nENTRYPOINT ["sleep", "infinity"]' },
  [nameOf('postgresql')]: {
    programs: localEnvironments.stores,
    script: 'postgres.sh',
    steps: `RUN useradd --system --uid 999 postgres && install -d -o postgres -m 1777 /var/lib/postgresql /var/run/postgresql
ENV PGDATA=/var/lib/postgresql/18/docker LANG=C.UTF-8
STOPSIGNAL SIGINT
ENTRYPOINT ["postgres.sh"]`,
  },
  [nameOf('valkey')]: { programs: localEnvironments.stores, steps: 'WORKDIR /data' },
  [nameOf('minio')]: { programs: localEnvironments.stores, steps: 'ENTRYPOINT ["minio"]' },
  [nameOf('milvus')]: { programs: localEnvironments.milvus, script: 'milvus', steps: 'STOPSIGNAL SIGINT' },
  [nameOf('clamav')]: {
    steps: `RUN useradd --uid 1000 clamav && apt-get update && apt-get install --yes --no-install-recommends clamav-daemon clamav-freshclam
RUN printf '${eicarSignature.trim()}\\n' > /var/lib/clamav/test.hdb`,
  },
};

export const clusterImages = [image, ...Object.keys(standIns)];

/** Builds an image from Debian and some steps. */
async function buildStandIn(tag: string, { programs, script, steps }: (typeof standIns)[string]) {
  // A conda build works only where it was installed.
  const prefix = programs && dirname(await ensureEnvironment(programs));
  await withFolder(async (folder) => {
    if (script) copyFileSync(join(packageRoot, 'test/cluster/support/stand-ins', script), join(folder, script));
    const lines = [
      `FROM ${await debianImage()}`,
      prefix && `COPY --from=programs . ${prefix}\nRUN chmod 755 /root`,
      `ENV PATH=/usr/local/bin:${prefix ? `${prefix}/bin:` : ''}/usr/sbin:/usr/bin`,
      script && `COPY ${script} /usr/local/bin/`,
      steps,
    ];
    writeFileSync(join(folder, 'Dockerfile'), lines.filter(Boolean).join('\n'));
    await build(tag, folder, ...(prefix ? ['--build-context', `programs=${prefix}`] : []));
  });
}

export async function buildClusterImages() {
  // Finding every layer in the cache takes 40 s, as each is hashed.
  if (process.env.TEST_KEEP_IMAGES) return;
  await buildProduct();
  for (const [tag, standIn] of Object.entries(standIns)) await buildStandIn(tag, standIn);
  // Each build of the product leaves over a gigabyte of layers behind.
  await podman('image', 'prune', '--force', '--filter', 'until=24h');
}
