/** Among one tenant's jobs, lower goes first. */
export const priorities = {
  /** Someone is waiting for this very job. */
  interactive: 0,
  normal: 1,
  /** Nobody asked for it. */
  background: 2,
} as const;

/** Where a job stands among its tenant's. The jobs that follow from a job take its rank, which makes the order depth first. */
export interface Rank {
  priority: (typeof priorities)[keyof typeof priorities];
  /** Within a priority, lower goes first. Default: the job's own id. */
  position?: number;
  /** Who is waiting for an interactive job. Only their latest request stays interactive. */
  submitter?: string | null;
}

/** The `submitter` of a user's requests with one key. Erasing a user finds their jobs by what follows the slash. */
export const submitterOf = ({ keyId, userId }: { keyId?: string | null; userId: string }): string =>
  `${keyId ?? ''}/${userId}`;
