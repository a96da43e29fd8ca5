import { ended, type Asset, type AssetChanges, type StageState } from '#assets';
import type { StageResult } from '../pipeline/stage.js';
import type { Step } from '../pipeline/step.js';

/** A stage that has run, and is yet to be saved. */
export interface StageOutcome {
  step: Step;
  /** As it was when the stage began. */
  state: StageState;
  result: StageResult;
  /** An inline stage met an outage, and goes to its own queue to wait for it to end. */
  deferred?: true;
  /** It was stopped because the asset was in the trash. */
  trashed?: true;
}

export const changesOf = (asset: Asset, { changes, found }: StageResult): AssetChanges => ({
  ...changes,
  ...(found && { ai: { ...asset.ai, ...found } }),
});

export const withResult = (asset: Asset, result: StageResult): Asset => ({ ...asset, ...changesOf(asset, result) });

export function stateAfter({ step, state, result, deferred }: StageOutcome): StageState {
  const { failed, skipped, missing, note, model } = result;
  if (deferred) return { ...state, queue: step.queue };
  if (failed) return ended(state, { status: 'failed', reason: failed });
  if (skipped) return ended(state, { status: 'skipped', reason: skipped, version: missing && 0 });
  return ended(state, { status: 'done', reason: note, model, version: step.version ?? 1 });
}
