/** A branch inside a loop sets a variable that nothing reads, as when its name is not the one that was meant. */
import { ranIn } from '../moments.js';
import type { Finder } from './finder.js';

export const neverRead: Finder = ({ exit, outline }) => {
  for (const moment of ranIn(exit?.ofCall ?? [])) {
    const [assign] = outline.on(moment, 'assign');
    const name = outline.nameOf(assign?.target);
    const [guard, loop] = outline.around(assign?.node, 'if', 'loop');
    const file = outline.files.find(({ path }) => path === moment.file)?.tree;
    if (
      name &&
      guard?.is === 'if' &&
      loop &&
      outline.statementsOf(guard.body).length === 1 &&
      outline.readsOf(name, file).length === 0
    )
      return { cause: { kind: 'never-read', name }, at: moment };
  }
  return undefined;
};
