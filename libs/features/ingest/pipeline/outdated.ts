import type { StageStates } from '#assets';
import type { SettingsInUse } from './step.js';
import { pipeline, type StageName } from './steps.js';

/** The stages whose results came from an older version or another model, and those that lacked a model or a program. */
export function outdatedStages(stages: StageStates, settings: SettingsInUse): StageName[] {
  return pipeline.flatMap(({ stage, version: current = 1, models }) => {
    const { status, version, model } = stages[stage] ?? {};
    const isOld =
      status === 'done' && ((version ?? 1) < current || (model && models && !models(settings).includes(model)));
    return isOld || (status === 'skipped' && version === 0) ? stage : [];
  });
}
