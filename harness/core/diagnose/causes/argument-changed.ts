/** A function changes a collection that the case needs left as it was. */
import { isEqual } from '../evaluate.js';
import type { Finder } from './finder.js';

export const argumentChanged: Finder = ({ finding, run, wrong, moments, outline }) => {
  const given = finding.kind === 'variable' && run.script.call?.findLast(({ target }) => target === finding.name);
  if (!given || !('value' in given) || !isEqual(given.value, wrong?.expected)) return undefined;
  const [name, argument] =
    moments
      .filter(({ kind }) => kind === 'call')
      .flatMap(({ variables }) => Object.entries(variables))
      .find(([, { id, value }]) => id !== undefined && isEqual(value, given.value)) ?? [];
  for (const moment of name ? moments : []) {
    const holders = Object.entries(moment.variables).filter(([, { id }]) => id === argument?.id);
    const to = holders[0]?.[1].value;
    if (!name || to === undefined || isEqual(to, given.value)) continue;
    const named = outline.on(moment, 'name').map((part) => part.name);
    const alias = named.includes(name) ? undefined : holders.find(([other]) => named.includes(other))?.[0];
    return { cause: { kind: 'argument-changed', name, from: given.value, to, alias }, at: moment };
  }
  return undefined;
};
