import type { StoredClass } from '../folder/facts.js';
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
    roster && readRoster(roster).people,
    gradebook && new Gradebook(gradebook, outline, gradebook.column).people,
  ].filter((people) => people !== undefined);
}
