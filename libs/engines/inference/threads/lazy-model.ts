import { log, messageOf, Missing, sortFailure, Unavailable, variableName, type Settings } from '#platform';
import { fetchModel } from '../files/model-files.js';
import type { Model } from '../model.js';
import { ModelThread } from './model-thread.js';
import type { TaskName } from './tasks.js';

const idleMs = 10 * 60_000;
const retryMs = 5 * 60_000;

const pauseSecondsAfter = (error: unknown): number =>
  (error instanceof Unavailable ? error.options.retryAfterSeconds : undefined) ?? 1;

/** A model, and the setting that chooses it. */
export type Chosen = [setting: keyof Settings, model: Model];

/** A model that is downloaded and loaded at its first use, and unloaded when it has had none for a while. */
export class LazyModel<Input, Output> {
  private thread?: Promise<ModelThread<Input, Output>>;
  private timer?: NodeJS.Timeout;
  private users = 0;
  private downloading?: Promise<unknown>;

  /** The task is given a folder for each of the models, or what `planOf` makes of those. */
  constructor(
    private readonly label: string,
    private readonly task: TaskName,
    private readonly models: Chosen[],
    private readonly settings: Settings,
    private readonly planOf = (folders: string[]): unknown => folders,
  ) {}

  get name(): string {
    return this.models.map(([, { name }]) => name).join(' and ');
  }

  /** Throws `Missing`, which names the setting, if the model cannot be had. */
  run(input: Input): Promise<Output> {
    return this.use((thread) => thread.run(input));
  }

  /** Runs exactly these inputs together. */
  runBatch(inputs: Input[]): Promise<Output[]> {
    return this.use((thread) => thread.runBatch(inputs));
  }

  /** Tries once to have the files ready for a later use. That use reports any failure. */
  async download(): Promise<void> {
    await (this.downloading ??= Promise.allSettled(this.models.map((chosen) => this.folderOf(chosen))));
  }

  private async use<Result>(work: (thread: ModelThread<Input, Output>) => Promise<Result>): Promise<Result> {
    this.thread ??= this.open();
    const opening = this.thread;
    this.users++;
    try {
      const thread = await opening;
      this.forgetAfter(idleMs);
      return await work(thread);
    } finally {
      this.users--;
    }
  }

  async close(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    clearTimeout(this.timer);
    await Promise.allSettled([thread?.then((opened) => opened.close())]);
  }

  private async open(): Promise<ModelThread<Input, Output>> {
    try {
      const plan = this.planOf(await Promise.all(this.models.map((chosen) => this.folderOf(chosen))));
      return await ModelThread.open({ task: this.task, plan, label: this.label }, this.settings);
    } catch (error) {
      log.warn(messageOf(error));
      // The failure is kept for a while, so that the hub is not asked again for every file.
      this.forgetAfter(error instanceof Missing ? retryMs : 1000 * pauseSecondsAfter(error));
      throw error;
    }
  }

  private async folderOf([setting, model]: Chosen): Promise<string> {
    if (model.name === 'none') throw new Missing(`${variableName(setting)} is none`);
    return fetchModel(model, this.settings).catch((error: unknown) => {
      const cause = sortFailure((error as Error).cause);
      throw cause instanceof Unavailable
        ? cause
        : new Missing(`The model of ${variableName(setting)} cannot be had: ${messageOf(error)}`);
    });
  }

  private forgetAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.users > 0 ? this.forgetAfter(ms) : void this.close()), ms).unref();
  }
}
