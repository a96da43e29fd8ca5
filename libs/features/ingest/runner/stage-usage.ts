import type { Asset, StageState } from '#assets';
import type { Usage } from '#billing';
import type { Step } from '../pipeline/step.js';

/** What a stage costs. It is named by its request, so the stages of one analysis share a charge, and a repeat adds none. */
export function usageOf({ price }: Step, { run }: StageState, { id, media }: Asset): Usage | undefined {
  return (
    price && { type: price, quantity: price === 'ai_analysis' ? 1 : (media?.duration ?? 0) / 60, once: `${id}/${run}` }
  );
}
