import { PaymentRequired } from '#platform';
import type { Plan } from '#tenants';
import { formatCost } from './prices.js';

export const isLimited = ({ allowance, billingMethod, cap, userCap }: Plan): boolean =>
  (allowance !== null && !billingMethod) || cap !== null || userCap !== null;

/** `tenant` and `user` are what each would have spent this month. Work that names no end user counts only for the tenant. */
export function refusalOf(
  { allowance, billingMethod, cap, userCap }: Plan,
  spent: { tenant: number; user?: number },
): PaymentRequired | undefined {
  if (allowance !== null && !billingMethod && spent.tenant > allowance)
    return new PaymentRequired(
      'Payment Required: You have exceeded your free tier limits for this operation. Add a billing method to go on.',
    );
  if (cap !== null && spent.tenant > cap)
    return new PaymentRequired(`Payment Required: This operation would exceed the monthly cap of ${formatCost(cap)}.`);
  if (userCap !== null && (spent.user ?? 0) > userCap)
    return new PaymentRequired(
      `Payment Required: This operation would exceed the end user's monthly cap of ${formatCost(userCap)}.`,
    );
  return undefined;
}
