import type { Analysis, Asset, AssetChanges, StageStates } from '#assets';
import type { Payer } from '#billing';
import type { Transaction } from '#platform';
import type { AssetInputs } from '../inputs/asset-inputs.js';

export interface StageContext {
  /** With the results of the job's earlier stages. */
  asset: Asset;
  /** The file and its pixels, which the job's stages share. */
  inputs: AssetInputs;
  /** Who asked for the stage. None if it is free. */
  payer?: Payer;
  /** It has run for an earlier request. */
  isRerun: boolean;
  /** Aborted when the job is handed back, or the asset is deleted. */
  signal: AbortSignal;
}

export interface StageResult {
  changes?: AssetChanges;
  /** Merged into the asset's `ai`. */
  found?: Analysis;
  /**
   * Further writes, in the transaction that records the stage. It is given the asset as it is then, and may change it,
   * and the states of other stages.
   */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type
  save?: (tx: Transaction, asset: Asset) => Promise<(AssetChanges & { inherited?: StageStates }) | void>;
  /** The model that made the result. */
  model?: string;
  /** The result took no model's work, so the step's price is not charged. */
  isFree?: true;
  /** Why the stage turned out not to apply. */
  skipped?: string;
  /** It was skipped because the deployment lacks a model or a program, and is worth running once that has come. */
  missing?: true;
  /** Why the file did not pass. */
  failed?: string;
  /** What was left undone. */
  note?: string;
}

/** The work of one stage. It may run twice, and throws a `Refusal` if the file is at fault. */
export interface Stage {
  run(context: StageContext): Promise<StageResult>;
}
