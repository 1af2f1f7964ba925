import type { RubricItem } from '../model/assignment.js';
import type { Place } from './place.js';
import type { RawStep } from './schema.js';

/** A step's `rubric`, if it has one. */
export function buildRubric(raw: RawStep, place: Place): RubricItem[] | undefined {
  const { rubric, points } = raw;
  if (!rubric) return undefined;
  place.refuse(raw, ['cases', 'suite', 'defaults', 'slipCost', 'allOrNothing'], 'It cannot stand beside "rubric".');
  const items = rubric.map(({ rule, ...item }, index) => {
    if (rubric.findIndex(({ id }) => id.toLowerCase() === item.id.toLowerCase()) < index)
      place.at('rubric', index, 'id').fail('An earlier item of this step has the same id.');
    return { ...item, ...(rule && { rule: typeof rule === 'string' ? { style: rule } : rule }) };
  });
  // Everyone would get full points, whatever was ticked.
  if (points && items.some((item) => item.points > 0) && !items.some((item) => item.points < 0))
    place
      .at('rubric')
      .fail(`Marking starts from the step's points and cannot pass them, so give what an item takes off, such as -3.`);
  return items;
}
