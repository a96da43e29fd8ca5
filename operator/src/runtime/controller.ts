import { setTimeout as sleep } from 'node:timers/promises';
import { PeriodicTask } from '#platform';
import { reconcile } from '../../reconcile.js';
import type { Memory } from '../decide/decide.js';
import { Evictions } from '../observe/evictions.js';
import { Queues } from '../observe/queues.js';
import type { Cluster } from './cluster.js';
import type { Election } from './election.js';
import { forgetPipeline, reconciles } from './metrics.js';

/** The clock alone can change a decision: a quiet period ends, or a delayed job falls due. */
const intervalMs = 1000;
/** Bounds the cost of a flood of jobs or pod events. */
const restMs = 100;

interface Loop {
  name: string;
  task: PeriodicTask;
  queues: Queues;
}

/** Runs a loop for each pipeline while this operator leads, so that a slow one holds up no other. */
export class Controller {
  private readonly loops = new Map<string, Loop>();
  private readonly roster = new PeriodicTask('Following pipelines', intervalMs, () => this.updateLoops());

  constructor(
    private readonly cluster: Cluster,
    private readonly election: Election,
  ) {
    election.onElected = () => this.roster.trigger();
    cluster.onChange = () => {
      this.roster.trigger();
      for (const { task } of this.loops.values()) task.trigger();
    };
  }

  start(): void {
    this.cluster.start();
    this.election.start();
    this.roster.start();
  }

  async stop(): Promise<void> {
    await this.roster.stop();
    await this.keepOnly([]);
    await Promise.all([this.election.stop(), this.cluster.stop()]);
  }

  private async updateLoops(): Promise<void> {
    const pipelines = this.election.isLeader && this.cluster.synced ? this.cluster.pipelines() : [];
    await this.keepOnly(pipelines.map(({ metadata }) => metadata.uid));
    for (const {
      metadata: { uid, name },
    } of pipelines)
      if (!this.loops.has(uid)) this.loops.set(uid, this.startLoop(uid, name));
  }

  private async keepOnly(uids: string[]): Promise<void> {
    for (const [uid, { name, task, queues }] of this.loops) {
      if (uids.includes(uid)) continue;
      this.loops.delete(uid);
      await task.stop();
      queues.close();
      forgetPipeline(name);
    }
  }

  private startLoop(uid: string, name: string): Loop {
    const memory: Memory = new Map();
    const queues = new Queues(this.cluster.api, () => task.trigger());
    const sources = { queues, evictions: new Evictions(this.cluster.api) };
    const task = new PeriodicTask(`Reconciling ${name}`, intervalMs, async () => {
      const pipeline = this.cluster.pipelines().find(({ metadata }) => metadata.uid === uid);
      if (!pipeline || !this.election.isLeader) return;
      const stopTimer = reconciles.startTimer();
      try {
        await reconcile(pipeline, this.cluster, sources, memory);
        stopTimer({ outcome: 'done' });
      } catch (error) {
        stopTimer({ outcome: 'failed' });
        throw error;
      } finally {
        await sleep(restMs);
      }
    });
    task.start();
    return { name, task, queues };
  }
}
