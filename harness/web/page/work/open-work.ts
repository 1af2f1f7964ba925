/** Which part of the browser's store is an assignment's. In Chromium, all saved pages share one store. */
import type { Course } from '../../course.js';
import { Shelf } from './shelf.js';
import { changesIn, type Version, Work } from './work.js';

const start = 'stepgrade ';
const store = (): Storage => localStorage;

/** Two courses may each have a lab1, so the folder's name is not enough. */
const identityOf = ({ assignment: { name, title, programs } }: Course): string[] => [
  name,
  title,
  programs[0]?.main ?? '',
];

/** JSON holds no line break, so that ends it. */
const shelfOf = (identity: string[]): Shelf => new Shelf(store, `${start}${JSON.stringify(identity)}\n`);

export const openWork = (course: Course): Work =>
  new Work(shelfOf(identityOf(course)), course.starters[0].files, () =>
    confirm('This browser cannot keep a copy of what you wrote here, and you have not downloaded it. Replace it?'),
  );

/** Work for an assignment that differs in only one of its names, and so may be this one before it was renamed. */
export function workOfNamesake(course: Course): { title: string; changes: Version['changes'] } | undefined {
  const own = identityOf(course);
  return [...new Shelf(store, start).all.keys()]
    .filter((key) => key.includes('\nfile/'))
    .map((key): string[] => JSON.parse(key.slice(0, key.indexOf('\n'))))
    .filter((other) => other.filter((part, index) => part !== own[index]).length === 1)
    .map((other) => ({ title: `${other[1]} (${other[0]})`, changes: changesIn(shelfOf(other).all) }))[0];
}
