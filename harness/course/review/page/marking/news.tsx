/** What became of the marks that were made on this page. */
import type { JSX } from 'preact';
import type { Change, Desk } from './desk.js';
import { scoreOf } from './points.js';

const subjectOf = ({ student, step, item, isRemoval }: Change): string =>
  item ? `${isRemoval ? 'the removal of ' : ''}the item “${item.text}”` : `${student}, step ${step}`;

export function markingNews({ changes, steps, markOf }: Desk): string {
  if (changes.some(({ pending }) => pending > 0)) return 'Saving…';
  const last = changes.at(-1);
  if (!last || last.problem) return '';
  if (!last.student) return `Saved: ${subjectOf(last)}.`;
  if (!last.edit) return `There was nothing to accept for ${last.student}.`;
  const [step, mark] = [steps.find(({ id }) => id === last.step), markOf(last.student, last.step)];
  const score = step && mark ? `${scoreOf(step, mark)} of ${step.points}` : 'unmarked';
  return `${last.isUndo ? 'Undone' : 'Saved'}: ${subjectOf(last)}, ${score}.`;
}

/** They stay in sight until they are dealt with, with any comment's words. */
export function MarkingFailures({ desk }: { desk: Desk }): JSX.Element[] {
  return desk.changes
    .filter(({ problem }) => problem)
    .map((change, index) => (
      <p key={index} class="problem" role="alert">
        Not saved: {subjectOf(change)}
        {change.edit?.add?.map(({ text }) => text && `, “${text}”`)}. {change.problem?.message}{' '}
        <button type="button" onClick={change.again}>
          Try again
        </button>{' '}
        <button type="button" onClick={() => desk.forget(change)}>
          Dismiss
        </button>
      </p>
    ));
}
