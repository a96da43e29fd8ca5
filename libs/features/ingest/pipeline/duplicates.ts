import { isPending, type Asset, type StageStates } from '#assets';
import { pipeline, type StageName } from './steps.js';

/** These leave their result with one asset, so a duplicate runs them for itself. */
const ownStages: StageName[] = ['fetch', 'index', 'index_passages', 'people', 'prewarm'];

/**
 * The stages that a duplicate takes from the asset with the same bytes. What is done there is done here. What that
 * asset is still to run, and pay for, runs here too but is free, and so is a part of its analysis that
 * `admin reprocess` would make up for. Anything more is the duplicate's own to pay for.
 */
export function inheritedStages(original: Asset, theirs: StageStates, run: number): StageStates {
  const inherited: StageStates = {};
  for (const { stage, flag, price } of pipeline.filter(({ stage }) => !ownStages.includes(stage))) {
    const state = theirs[stage];
    if (!state) continue;
    const isVerdict = stage === 'scan' && original.status === 'infected';
    const isOwed = price === 'ai_analysis' && state.status === 'skipped' && state.version === 0;
    if (state.status === 'done' || isVerdict)
      inherited[stage] = { ...state, run, payer: null, charged: 0, background: false };
    else if ((isPending(state) || isOwed) && (!flag || original.config[flag]))
      inherited[stage] = { status: 'pending', run, payer: null };
  }
  return inherited;
}
