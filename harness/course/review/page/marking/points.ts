import type { MarkView, RubricView } from '../../marking/shapes.js';

export const rounded = (points: number): number => Number(points.toFixed(2));

export const signed = (points: number): string => `${points > 0 ? '+' : points < 0 ? '−' : ''}${Math.abs(points)}`;

export function scoreOf({ points, items }: RubricView, mark: MarkView): number {
  const total = items.reduce((sum, item) => sum + (mark.items.includes(item.id) ? item.points : 0), points);
  return rounded(Math.max(0, Math.min(points, total)));
}

/** Such as "Unclear names (−3), No comments (−1)". */
export function itemsInWords({ items }: RubricView, ids: string[]): string {
  const words = items.filter(({ id }) => ids.includes(id)).map(({ text, points }) => `${text} (${signed(points)})`);
  return words.join(', ') || 'Full points';
}
