import type { Assignment, Case, Step } from '../model/assignment.js';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { listOf, typedWord } from '../support/text.js';

export interface Selection {
  /** Grade only these steps, by id. */
  steps?: string[];
  /** Grade only the cases with this name; failing that, those whose name contains it. */
  case?: string;
}

export interface Selected {
  step: Step;
  cases: Case[];
}

export function selectCases({ name, steps }: Assignment, options: Selection): Selected[] {
  if (steps.length === 0)
    throw new UsageError(
      `${name} has no steps yet. Add one with: stepgrade record ${typedWord(name)} --step A --name "a first game"`,
    );
  const ids = steps.map(({ id }) => id);
  const wanted = options.steps
    ?.flatMap((list) => list.split(','))
    .map((id) => {
      const step = steps.find((other) => other.id.toLowerCase() === id.trim().toLowerCase());
      if (!step)
        throw new UsageError(`${name} has no step "${id}".${didYouMean(id, ids)} Its steps are ${listOf(ids)}.`);
      return step;
    });
  const chosen = steps.filter((step) => wanted?.includes(step) ?? true);
  const text = options.case;
  const names = chosen.flatMap((step) => step.cases.map((item) => item.name));
  const fits = (item: Case): boolean =>
    text === undefined ||
    (names.includes(text) ? item.name === text : item.name.toLowerCase().includes(text.toLowerCase()));
  const selected = chosen
    .map((step) => ({ step, cases: step.cases.filter(fits) }))
    .filter(({ step, cases }) => cases.length > 0 || (step.rubric && text === undefined));
  if (selected.length === 0)
    throw new UsageError(
      `No case is named "${text}".${didYouMean(text ?? '', names) || ` To see the names: stepgrade list ${typedWord(name)}`}`,
    );
  return selected;
}
