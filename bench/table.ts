import { median } from '../harness/core/support/lists.js';

export interface Figure {
  name: string;
  /** One for each round. A figure without any is left out. */
  values: number[];
  goal?: string;
}

/** Each round against the same round of the other, which ran beside it. */
export const ratios = (values: number[], others: number[] = []): number[] =>
  values.slice(0, others.length).map((value, round) => value / (others[round] as number));

const shown = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** A Markdown table of medians with their spread. */
export function tableOf(figures: Figure[]): string {
  const head = ['Figure', 'Median', 'Least to most', 'Rounds', 'Goal'];
  const rows = figures
    .filter(({ values }) => values.length > 0)
    .map(({ name, values, goal = '' }) => {
      const spread = values.length > 1 ? `${shown(Math.min(...values))} to ${shown(Math.max(...values))}` : '';
      return [name, shown(median(values)), spread, String(values.length), goal];
    });
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |\n`)
    .join('');
}
