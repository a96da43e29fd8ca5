import { byTurn, hold, spareFor, type Contender, type Standing } from '#platform';
import { priorities } from '../priority.js';

export interface Candidate {
  id: number;
  priority: number;
}

/** One member's part of a queue. `held` counts its jobs that are in Valkey. */
export interface MemberBacklog<Job extends Candidate> extends Standing {
  hasExpress: boolean;
  /** Its first jobs that are due, in order. */
  waiting: Job[];
}

export interface TenantBacklog<Job extends Candidate> extends Standing {
  /** Those of its jobs in Valkey that fill a slot, and so are not spare. */
  inSlots: number;
  /** Whether one of those is express, which does not count toward its limit. */
  hasExpressInSlot: boolean;
  members: MemberBacklog<Job>[];
}

export interface QueueCapacity {
  /** How many more jobs the workers can take now. */
  free: number;
  /** The most jobs of one tenant at once. */
  tenantLimit: number;
  /** How many jobs may run beyond the slots, and how many do. */
  spare: number;
  spareUsed: number;
}

export interface Choice<Job> {
  job: Job;
  /** It is its member's first interactive job. */
  isExpress: boolean;
  isSpare: boolean;
}

interface Lane<Job extends Candidate> extends Contender {
  tenant: TenantBacklog<Job>;
  member: MemberBacklog<Job>;
}

const isBackground = ({ waiting: [first] }: MemberBacklog<Candidate>): boolean =>
  first?.priority === priorities.background;

/** Work that nobody asked for waits for all that its tenant has asked for. */
const wantsTurn = ({ tenant, member }: Lane<Candidate>): boolean =>
  !isBackground(member) || tenant.members.every((other) => other.waiting.length === 0 || isBackground(other));

/**
 * The jobs of one queue that go to Valkey now, in order. Each free slot goes to the member whose turn it is. A member
 * that has no job under way and can have no slot gets a spare place, so that it does not wait for another's long job.
 */
export function chooseJobs<Job extends Candidate>(given: TenantBacklog<Job>[], capacity: QueueCapacity): Choice<Job>[] {
  const room = { ...capacity };
  const lanes = given
    .map((tenant) => ({ ...tenant, members: tenant.members.map((one) => ({ ...one, waiting: [...one.waiting] })) }))
    .flatMap((tenant) => tenant.members.map((member) => ({ tenant, member })));
  const chosen: Choice<Job>[] = [];
  for (;;) {
    const lane = lanes.sort(byTurn).find((one) => choiceFor(one, room));
    const choice = lane && choiceFor(lane, room);
    if (!choice) return chosen;
    chosen.push(choice);
    record(lane, choice, room);
  }
}

function choiceFor<Job extends Candidate>(lane: Lane<Job>, room: QueueCapacity): Choice<Job> | undefined {
  const { tenant, member } = lane;
  const [job] = member.waiting;
  if (!job || !wantsTurn(lane)) return undefined;
  const isExpress = job.priority === priorities.interactive && !member.hasExpress;
  const limit = room.tenantLimit + Number(isExpress || tenant.hasExpressInSlot);
  if (room.free > 0 && tenant.inSlots < limit) return { job, isExpress, isSpare: false };
  const hasSpare = !isBackground(member) && room.spareUsed + 1 <= spareFor(lane, room.spare);
  return hasSpare ? { job, isExpress, isSpare: true } : undefined;
}

function record<Job extends Candidate>(
  lane: Lane<Job>,
  { isExpress, isSpare }: Choice<Job>,
  room: QueueCapacity,
): void {
  hold(lane, 1, Number.MAX_SAFE_INTEGER);
  lane.member.waiting.shift();
  lane.member.hasExpress ||= isExpress;
  if (isSpare) {
    room.spareUsed++;
    return;
  }
  room.free--;
  lane.tenant.inSlots++;
  lane.tenant.hasExpressInSlot ||= isExpress;
}
