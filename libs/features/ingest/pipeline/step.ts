import type { Asset, IngestConfig, StageStates } from '#assets';
import type { QueueName } from '#jobs';
import type { Settings } from '#platform';

export type ConfigFlag = {
  [Name in keyof IngestConfig]-?: IngestConfig[Name] extends boolean ? Name : never;
}[keyof IngestConfig];

/** With the embedding models that are searched now, which lag behind the settings during a change. */
export type SettingsInUse = Settings & { embeddingModel: string };

/** Says why a stage does not apply to an asset, if it does not. */
export type Objection = (asset: Asset, stages: StageStates) => string | undefined;

/** A stage's place in the pipeline. Its work is a `Stage`, which only the workers load. */
export interface Step<Name extends string = string> {
  stage: Name;
  /** Decides which pool runs it. One job runs all the stages that are ready in its queue. */
  queue: QueueName;
  /** It runs in the job that made it ready, and goes to its own queue only if it has to wait for a service. */
  inline?: true;
  /** Another queue for some assets. As an inline stage does, it goes to its own if it has to wait for a service. */
  queueFor?: (asset: Asset) => QueueName | undefined;
  /** Gates run first, in order. The asset is delivered once they have all passed, and fails if one fails. */
  gate?: true;
  /** It starts when this is done, and is skipped if this is not. */
  needs?: Name;
  /** It uses the results of these, where they have any. So it starts when they have ended, and runs again when they do. */
  reads?: Name[];
  /** It starts when these have ended, though it does not use them. */
  after?: Name[];
  /** The upload's `config` turns it on or off. */
  flag?: ConfigFlag;
  /** They are asked when it could start. */
  unless?: Objection[];
  /** It takes a moment on an ordinary file, so the results before it can be saved together with its own. */
  quick?: true;
  /** How much work it is, beside the same stage of other assets. */
  units?: (asset: Asset) => number;
  /** `ai_analysis` is charged once for a request, however many stages it runs. `transcription` is charged by the minute. */
  price?: 'ai_analysis' | 'transcription';
  /** The models that may make its result today. A result of any other is out of date. */
  models?: (settings: SettingsInUse) => string[];
  /** Raise it when a change to the stage makes its stored results worth replacing. Default: 1. */
  version?: number;
}
