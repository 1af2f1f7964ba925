import type { Assignment } from '../../core/model/assignment.js';
import { type Markup, markup } from '../../core/report/markup.js';
import { groupBy } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import type { Row } from '../row.js';

const suspect = { share: 0.9, leastClass: 5, listed: 8 };
const percent = (part: number, whole: number): number => Math.floor((100 * part) / (whole || 1) + 1e-9);

export const figure = (value: string | number, label: string): Markup =>
  markup`<div class="card"><b>${value}</b><small>${label}</small></div>`;

/** The heading of a column that table.js can sort by. */
export const sortable = (name: string, isNumber: boolean): Markup =>
  markup`<th${isNumber && markup` class="number"`}><button type="button">${name}</button>`;

/** Ten bins by tenths of the maximum, and one for full marks. */
export function histogram(graded: Pick<Row, 'score' | 'maxScore'>[]): Markup {
  const bins = groupBy(graded, ({ score, maxScore }) => Math.min(10, Math.floor(percent(score ?? 0, maxScore) / 10)));
  const counts = Array.from({ length: 11 }, (_, bin) => bins.get(bin)?.length ?? 0);
  const bar = (count: number, bin: number): Markup =>
    markup`<div title="${bin < 10 ? `${bin * 10}% to under ${bin * 10 + 10}%` : 'Full marks'}: ${plural(count, 'student')}"><span>${count || ''}</span><i style="height:${0.85 * percent(count, Math.max(...counts))}%"></i><small>${bin * 10}</small></div>`;
  return markup`<div class="histogram">${counts.map(bar)}</div>`;
}

export function passRates({ steps }: Assignment, graded: Row[]): Markup {
  const bars = steps.map(({ id, title, points, rubric }) => {
    const rate = percent(graded.filter(({ failed }) => !failed.some(([step]) => step === id)).length, graded.length);
    return (
      points > 0 &&
      !rubric &&
      markup`<span><b>${id}</b> ${title}</span><span class="track"><i style="width:${rate}%"></i></span><span>${rate}%</span>`
    );
  });
  return markup`<div class="card rates">${bars}</div>`;
}

/** The cases that nearly everyone fails. */
export function suspectsOf(graded: Row[]): string[] {
  const counts = groupBy(
    graded.flatMap(({ failed }) => failed),
    String,
  );
  return [...counts.values()]
    .filter(({ length }) => graded.length >= suspect.leastClass && length >= suspect.share * graded.length)
    .map((all) => {
      const [step, name] = all[0] ?? [];
      return `Step ${step}, "${name}": ${all.length} of ${graded.length} fail`;
    });
}

export function suspectCases(graded: Row[]): Markup | false {
  const lines = suspectsOf(graded);
  const more = lines.length > suspect.listed && markup`<li>and ${lines.length - suspect.listed} more`;
  return (
    lines.length > 0 &&
    markup`<div class="card warning"><b>Nearly everyone fails these, so the spec or the handout may be wrong</b><ul>${lines.slice(0, suspect.listed).map((line) => markup`<li>${line}`)}${more}</ul></div>`
  );
}
