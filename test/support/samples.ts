import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#platform';

export const samplesFolder = join(packageRoot, '../shared/samples');
export const hasSamples = existsSync(samplesFolder);

export const sample = (path: string) => readFileSync(join(samplesFolder, path));

/** A suite that needs the samples, and is shown as skipped without them. */
export const describeWithSamples = (title: string, suite: () => void) =>
  (hasSamples ? describe : describe.skip)(hasSamples ? title : `${title} (needs ../shared/samples)`, suite);

/** One of the files that stand for a kind of fault. They lie beside the samples. */
export const caseFile = (name: string) => sample(join('../cases', name));

export const moreCasesFolder = join(samplesFolder, '../more-cases');
export const moreCaseFile = (name: string) => readFileSync(join(moreCasesFolder, name));
