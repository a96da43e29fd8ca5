import type { V1ContainerStateTerminated, V1Deployment, V1Pod, V1PodCondition } from '@kubernetes/client-node';
import { recentMinutes, templateOf, type Eviction } from './evictions.js';

export interface Problem {
  reason: string;
  message: string;
}

const stuck = /^(CrashLoopBackOff|ImagePullBackOff|ErrImagePull|InvalidImageName|CreateContainer(Config)?Error)$/;

/** How long a cluster's autoscaler may take to add a node. One with a GPU can need most of this. */
const nodeWaitMs = 15 * 60_000;

/** The scheduler's word on each pod that it cannot place. */
export const unplacedOf = (pods: V1Pod[]): V1PodCondition[] =>
  pods
    .flatMap(({ status }) => status?.conditions ?? [])
    .filter(({ type, reason }) => type === 'PodScheduled' && reason === 'Unschedulable');

/** The message is the end of its log, which does not know of the kernel's kill. */
function causeOf({ reason, message, exitCode }: V1ContainerStateTerminated): string {
  if (reason === 'OOMKilled') return 'it ran out of memory (OOMKilled)';
  return message?.trim().slice(-300) || (reason ?? `exit ${exitCode}`);
}

/** Only the pods of the newest template count, so that a change which mends it shows at once. */
export function evictionLoopOf(pods: V1Pod[], evictions: Eviction[]): Problem | undefined {
  const madeAt = ({ metadata }: V1Pod): number => new Date(metadata?.creationTimestamp ?? 0).getTime();
  const newest = templateOf(pods.toSorted((a, b) => madeAt(b) - madeAt(a))[0]);
  const own = evictions.filter(({ byKubelet, template }) => byKubelet && template === newest);
  const message = `has had ${own.length} pods evicted in ${recentMinutes} minutes: ${own.at(-1)?.cause ?? ''}`;
  return own.length >= 3 ? { reason: 'Evicted', message } : undefined;
}

/** Why a pool cannot get its pods running, if it cannot. Waiting for a node is no trouble while other pods work. */
export function problemOf(deployment: V1Deployment | undefined, pods: V1Pod[], now: number): Problem | undefined {
  const unplaced = unplacedOf(pods);
  const overdue = unplaced.find(
    ({ lastTransitionTime }) => now - new Date(lastTransitionTime ?? 0).getTime() > nodeWaitMs,
  );
  if (overdue && !deployment?.status?.readyReplicas)
    return { reason: 'Unschedulable', message: `cannot be scheduled: ${overdue.message ?? ''}` };
  for (const { status } of pods) {
    for (const { state, lastState, ready } of status?.containerStatuses ?? []) {
      const ended = state?.terminated ?? lastState?.terminated;
      const waitingFor = state?.waiting?.reason ?? '';
      if (!ready && ended && (waitingFor === 'CrashLoopBackOff' || ended.exitCode !== 0)) {
        return { reason: 'Crashing', message: `is crashing: ${causeOf(ended)}` };
      }
      if (stuck.test(waitingFor))
        return { reason: 'CannotStart', message: `cannot start: ${state?.waiting?.message ?? waitingFor}` };
    }
  }
  const failure = deployment?.status?.conditions?.find(
    ({ type, status, reason }) =>
      (type === 'ReplicaFailure' && status === 'True') ||
      (reason === 'ProgressDeadlineExceeded' && unplaced.length === 0),
  );
  return failure && deployment?.spec?.replicas
    ? { reason: 'CannotStart', message: `cannot start: ${failure.message ?? ''}` }
    : undefined;
}
