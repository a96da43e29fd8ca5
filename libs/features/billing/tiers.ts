import type { Usage } from './ledger.js';

export const tiers = ['lite', 'standard', '4k'] as const;
/** How large and how dear a generated or edited picture is. */
export type Tier = (typeof tiers)[number];

export function pictureUsage(tier: Tier, once: string): Usage {
  return { type: 'mimi_job', quantity: 1, once, price: tier === 'standard' ? 'mimi_job' : `mimi_job_${tier}` };
}
