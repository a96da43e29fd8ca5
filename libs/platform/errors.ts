/** An error whose message is written for the caller, and which trying again will not mend. */
export abstract class Refusal extends Error {
  abstract readonly status: number;
}

export class BadInput extends Refusal {
  readonly status = 400;
}

export class Unauthorized extends Refusal {
  readonly status = 401;
}

export class PaymentRequired extends Refusal {
  readonly status = 402;
}
export class Forbidden extends Refusal {
  readonly status = 403;
}

export class NotFound extends Refusal {
  readonly status = 404;
}

export class Conflict extends Refusal {
  readonly status = 409;
}

export class TooLarge extends Refusal {
  readonly status = 413;
}

export class UnsupportedType extends Refusal {
  readonly status = 415;
}

/** The request is well formed, and its file did not pass a check. */
export class Unprocessable extends Refusal {
  readonly status = 422;
}

/** A server that the caller named has failed. */
export class BadGateway extends Refusal {
  readonly status = 502;
}

/** Work has passed its time limit. A request is refused, but a job is tried once more. */
export class TimedOut extends Refusal {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

/** The deployment lacks a program or a model. The message says what to supply. A stage that needs it is skipped. */
export class Missing extends Refusal {
  readonly status = 501;
}

/** The deployment has not been given a service that the request needs. The message names the setting. */
export class NotConfigured extends Refusal {
  readonly status = 503;
}

/** Another process's refusal, passed on to the caller as it is. */
export class Relayed extends Refusal {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Something needed is down or busy. A request gets 503; a job waits, and uses up none of its tries. */
export class Unavailable extends Error {
  constructor(
    message: string,
    readonly options: { cause?: unknown; retryAfterSeconds?: number } = {},
  ) {
    super(message, { cause: options.cause });
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

const networkCodes = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;

export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : '';
}

export function isNetworkError(error: unknown): boolean {
  return networkCodes.test(codeOf(error));
}
