import type { QueueName } from '#jobs';
import type { StageSummary } from '../asset.js';

/** A row of `asset_stage`. */
export interface StageState extends StageSummary {
  /** The request that it runs for, as counted by `asset.run`. A result that was begun for an earlier one is dropped. */
  run: number;
  /** The user who asked for it, or null if it is free. */
  payer: string | null;
  /** Nobody asked for it, so it changes no status and is not announced. */
  background?: boolean;
  /** While it is ready to run: the queue whose job will run it. */
  queue?: QueueName | null;
  /** What made its result. Version 0 marks a stage that was skipped for lack of a model or a program. */
  model?: string | null;
  version?: number | null;
  /** In micro-dollars. */
  charged?: number;
}

export type StageStates = Record<string, StageState>;

export const isPending = ({ status }: StageSummary): boolean => status === 'pending';

/** The same request's state, once the stage has ended. */
export function ended(state: StageState, outcome: StageSummary & Partial<StageState>): StageState {
  const { run, payer, background } = state;
  return { run, payer, background, ...outcome };
}

/** Someone is waiting for a stage that has not ended. */
export const isAwaited = (stages: StageStates): boolean =>
  Object.values(stages).some((state) => isPending(state) && !state.background);

/** The stages as they are once the job of a queue, or else every job, is gone. */
export function withoutJobOf(stages: StageStates, queue?: QueueName): StageStates {
  const without = (state: StageState): StageState =>
    state.queue && state.queue === (queue ?? state.queue) ? { ...state, queue: null } : state;
  return Object.fromEntries(Object.entries(stages).map(([name, state]) => [name, without(state)]));
}
