/** A folder is for one assignment. Any one thing about it may be mended, so it takes two to show another. */
import type { Assignment } from '../../core/model/assignment.js';
import { looseName } from '../../core/submission/choose.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import { caseDigests } from '../fingerprint.js';
import type { StoredClass } from '../folder/facts.js';
import { numbersIn } from '../sheets/column.js';
import { keyOf } from '../sheets/sheet.js';

export const overrideAdvice = 'Choose another --out, or if it is the same assignment, add --same-assignment.';

const mainsOf = ({ programs }: Assignment): string[] => programs.map(({ main }) => looseName(main));
const caseNames = ({ steps }: Assignment): string[] => steps.flatMap(({ cases }) => cases.map(({ name }) => name));

function hasOtherCases({ outline, cases = [] }: StoredClass, assignment: Assignment): boolean {
  const kept = new Set(cases);
  if (caseDigests(assignment).some((digest) => kept.has(digest))) return false;
  // Every case may have been mended. Names such as "case 1" say little, though, when Lab 1 has become Lab 2.
  const [oldNumber, number] = [outline, assignment].map(({ title }) => numbersIn(title));
  if (oldNumber && number && oldNumber !== number) return true;
  const [old, names] = [new Set(caseNames(outline)), new Set(caseNames(assignment))];
  return 2 * [...names].filter((name) => old.has(name)).length < Math.min(old.size, names.size);
}

export function refuseOtherAssignment(folder: string, facts: StoredClass, assignment: Assignment): void {
  const { outline } = facts;
  // A folder of 1.0.0 does not say what the program was called.
  const mains = mainsOf(outline);
  const differences = [
    outline.name !== assignment.name && 'folder',
    keyOf(outline.title) !== keyOf(assignment.title) && 'title',
    mains.length > 0 && !mainsOf(assignment).some((main) => mains.includes(main)) && 'main file',
    hasOtherCases(facts, assignment) && 'cases',
  ].filter((what) => what !== false);
  if (differences.length >= 2)
    throw new UsageError(
      `${folder} holds the grades of ${outline.name} ("${outline.title}"), and this assignment differs in its ${listOf(differences)}. ${overrideAdvice}`,
    );
}
