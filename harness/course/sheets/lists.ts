import type { StoredClass } from '../folder/facts.js';
import { withSheet } from '../grading/kept-sheets.js';
import type { Person } from '../intake/layout.js';
import { Gradebook } from './gradebook.js';
import { readRoster } from './roster.js';

/** The people of the roster, and then those of the gradebook, for each that the folder keeps. */
export function listsOf({
  outline,
  roster,
  gradebook,
}: Pick<StoredClass, 'outline' | 'roster' | 'gradebook'>): Person[][] {
  return [
    roster && withSheet(roster, readRoster).people,
    gradebook && withSheet(gradebook, (file) => new Gradebook(file, outline, gradebook.column).people),
  ].filter((people) => people !== undefined);
}
