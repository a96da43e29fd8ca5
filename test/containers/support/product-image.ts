import { join } from 'node:path';
import { packageRoot, version } from '#platform';
import { build, fullName, nodeImage } from './podman.js';

export const image = fullName(`safelight:${version}`);

export const buildProduct = async () =>
  build(image, packageRoot, '-f', join(packageRoot, 'docker/Dockerfile'), '--build-arg', `BASE=${await nodeImage(24)}`);

/** A machine with Node 20, Python without pip, and nothing else. */
export const buildBareMachine = () =>
  nodeImage(
    20,
    'RUN apt-get update && apt-get install --yes --no-install-recommends python3 ca-certificates && useradd --uid 1000 ann',
  );
