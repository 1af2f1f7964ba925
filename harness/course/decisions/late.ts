export interface LatePolicy {
  /** ISO 8601. */
  due: string;
  /** Such as 15m, 2h or 1d. */
  grace?: string | undefined;
  /** Points, or with % a share of the maximum. */
  perDay?: string | undefined;
  cap?: string | undefined;
}

const unitMs: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Each day that has begun since the due time counts, once the grace period is over. */
export function daysLate({ due, grace = '0m' }: LatePolicy, time: string): number {
  const lateMs = Date.parse(time) - Date.parse(due);
  return lateMs > Number.parseInt(grace, 10) * (unitMs[grace.slice(-1)] ?? 0) ? Math.ceil(lateMs / 86_400_000) : 0;
}

/** The points that so many days cost. */
export function penaltyFor({ perDay = '0', cap = '100%' }: LatePolicy, days: number, maxScore: number): number {
  const points = (amount: string): number => Number.parseFloat(amount) * (amount.endsWith('%') ? maxScore / 100 : 1);
  return Math.floor(100 * Math.min(days * points(perDay), points(cap)) + 1e-6) / 100;
}

export const latePenalty = (policy: LatePolicy, time: string, maxScore: number): number =>
  penaltyFor(policy, daysLate(policy, time), maxScore);
