import type { ResStatus } from '@zilliz/milvus2-sdk-node';
import { isNetworkError, messageOf } from '../errors.js';

/** An answer of Milvus that is not a success. */
export class MilvusStatusError extends Error {
  constructor(readonly answer: ResStatus & { retriable?: boolean }) {
    super(messageOf(answer.reason));
  }
}

/** gRPC's CANCELLED, DEADLINE_EXCEEDED, PERMISSION_DENIED, UNAVAILABLE and UNAUTHENTICATED. */
const transportCodes = [1, 4, 7, 14, 16];

/** What a server says while it is starting, full or throttling, or after it has come back empty. */
const passingStates =
  /not (found|exist|loaded|ready)|can't find|released|recovering|unavailable|rate limit|quota|deny to|no space|timeout|deadline|channel|pool is draining/i;

/** Whether waiting can help. Anything else, such as a vector of the wrong size, would fail the same way for ever. */
export function isOutage(error: unknown): boolean {
  // The client asks for a collection's fields by itself, and stumbles over an answer that has none.
  if (/^Cannot read properties of null/.test(messageOf(error))) return true;
  if (isNetworkError(error) || transportCodes.includes((error as { code?: number }).code ?? 0)) return true;
  return (error instanceof MilvusStatusError && error.answer.retriable) || passingStates.test(messageOf(error));
}

export function assertSuccess(status: ResStatus): void {
  if (status.error_code !== 'Success' || status.code) throw new MilvusStatusError(status);
}
