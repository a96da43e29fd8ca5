import { z } from 'zod';
import { BadGateway, BadInput, type Refusal } from '#platform';

export interface Reply {
  status: number;
  retryAfter: string | null;
  body: Buffer;
}

const text = z.string().optional().catch(undefined);
const pictures = z.object({ data: z.array(z.object({ b64_json: text, url: text })) });
const problem = z.object({
  error: z.union([z.string(), z.object({ message: text, code: text })]).optional(),
  message: text,
});

function jsonOf({ body }: Reply): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function problemIn(reply: Reply): { code?: string; message?: string } {
  const { error, message } = problem.safeParse(jsonOf(reply)).data ?? {};
  return typeof error === 'object' ? error : { message: message ?? error };
}

/** The picture, or the address that it is at. */
export function pictureIn(reply: Reply): Buffer | string {
  const { b64_json: encoded, url } = pictures.safeParse(jsonOf(reply)).data?.data[0] ?? {};
  const inline = encoded || (url?.startsWith('data:') && url);
  if (inline) return Buffer.from(inline.replace(/^data:[^,]*,/, ''), 'base64');
  if (url) return url;
  throw new BadGateway('The image provider answered with no picture');
}

/** Undefined if trying again will not help. No reply at all is a provider that is away. */
export function retryDelayMs(reply: Reply | undefined, tries: number): number | undefined {
  if (reply && ((reply.status !== 429 && reply.status < 500) || problemIn(reply).code === 'insufficient_quota'))
    return undefined;
  const asked = reply?.retryAfter ? Number(reply.retryAfter) : NaN;
  if (asked > 30) return undefined;
  return asked >= 0 ? asked * 1000 : 250 * 3 ** (tries - 1);
}

export function failureOf(reply: Reply): Refusal {
  const { code = '', message = '' } = problemIn(reply);
  const printable = message.replace(/\p{Cc}/gu, ' ');
  const said = printable.slice(0, 300).toWellFormed();
  if (/^(moderation_blocked|content_policy_violation)$/.test(code))
    return new BadInput(`The image model declined the request: ${said}`);
  // These messages quote part of the key.
  if (reply.status === 401 || reply.status === 403)
    return new BadGateway('The image provider does not accept SAFELIGHT_GENERATION_KEY');
  return new BadGateway(`The image provider answered ${reply.status}${said && `: ${said}`}`);
}
