import { ended, isAwaited, isPending, type Asset, type StageStates } from '#assets';
import type { QueueName } from '#jobs';
import type { Step } from './step.js';

export interface Progress {
  /** Those that have not changed are the same objects as were given. */
  stages: StageStates;
  gatesPassed: boolean;
  status: 'active' | 'completed' | 'failed';
}

/**
 * What follows from the stages that have ended: each that could now start is either skipped, with the reason, or given
 * to a queue. `current` is the queue of the job that is asking, which keeps the inline stages for itself.
 */
export function advance(steps: readonly Step[], asset: Asset, given: StageStates, current?: QueueName): Progress {
  const stages = { ...given };
  const isOpen = (name?: string): boolean => stages[name ?? '']?.status === 'pending';
  const lackOf = (name = ''): string | undefined => {
    const { status, reason } = stages[name] ?? {};
    return status === 'failed' ? `the ${name} stage failed` : status === 'skipped' ? reason : undefined;
  };
  const gates: string[] = [];
  const failedGate = (): string | undefined => gates.find((name) => stages[name]?.status === 'failed');

  for (const step of steps) {
    const { stage, needs, reads = [], after = [], flag, unless = [] } = step;
    const state = stages[stage];
    if (state && isPending(state) && !state.queue && ![...gates, needs, ...reads, ...after].some(isOpen)) {
      const reason =
        (asset.status === 'infected' ? 'the file is infected' : lackOf(failedGate())) ??
        lackOf(needs) ??
        (flag && !asset.config[flag] ? `config.${flag} is false` : undefined) ??
        unless.map((objection) => objection(asset, stages)).find(Boolean);
      stages[stage] = reason
        ? ended(state, { status: 'skipped', reason })
        : { ...state, queue: (step.inline && current) || (step.queueFor?.(asset) ?? step.queue) };
    }
    if (step.gate) gates.push(stage);
  }

  return {
    stages,
    gatesPassed: !failedGate() && asset.status !== 'infected' && !gates.some(isOpen),
    status: isAwaited(stages) ? 'active' : failedGate() ? 'failed' : 'completed',
  };
}

/** The stage that a job of this queue runs next. */
export function nextStep<Name extends string>(
  steps: readonly Step<Name>[],
  stages: StageStates,
  queue: QueueName,
): Step<Name> | undefined {
  return steps.find(({ stage }) => stages[stage]?.queue === queue);
}
