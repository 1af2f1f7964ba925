/** In every failing run, one other variable holds just what should have been returned. */
import { isEqual, itemsOf } from '../evaluate.js';
import { codeOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder } from './finder.js';

export const wrongVariable: Finder = ({ exit, outline }, all) => {
  const value = exit && outline.on(exit, 'return')[0]?.value;
  if (!exit || !value || exit.kind !== 'return') return undefined;
  const alike = all.filter((other) => other.exit?.line === exit.line && other.exit.file === exit.file);
  const holds = (name: string, { exit: end, wrong }: Scene): boolean =>
    isEqual(end?.variables[name]?.value, wrong?.expected);
  // A small number may be held by chance, so it takes a list, or several different answers.
  const answers = new Set(alike.map(({ wrong }) => JSON.stringify(wrong?.expected)));
  const isTelling = answers.size > 2 || alike.some(({ wrong }) => (itemsOf(wrong?.expected)?.length ?? 0) > 1);
  const isPassing = (name: string): boolean =>
    outline.around(outline.settersOf(name, outline.scopeAt(exit))[0]?.node, 'loop').length > 0;
  const isAsGiven = (name: string): boolean =>
    isEqual(exit.ofCall[0]?.variables[name]?.value, exit.variables[name]?.value);
  const holder = Object.keys(exit.variables).find(
    (name) => !isPassing(name) && !isAsGiven(name) && alike.every((scene) => holds(name, scene)),
  );
  return holder && isTelling && all.every((other) => other.exit?.function !== exit.function || alike.includes(other))
    ? { cause: { kind: 'wrong-variable', returned: codeOf(value), holder }, at: exit }
    : undefined;
};
