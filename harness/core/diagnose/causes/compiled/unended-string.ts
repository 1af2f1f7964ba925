import type { MemoryError } from '../../../model/memory.js';
import { fieldOf } from '../../../source/tree.js';
import { type Outline, type Part, spans } from '../../outline.js';
import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { endsString, functionAround, placeOf, storesIn } from './stores.js';

/** The local arrays of characters, with no first value, that a read may have been of. */
function stringsReadBy({ name, at }: MemoryError, outline: Outline): Part<'name'>[] {
  const used = at ? outline.on(at, 'name').map((part) => part.name) : [];
  return outline.files
    .flatMap(({ tree }) => outline.inside(tree, 'name'))
    .filter(({ node }) => node.field === 'declarator' && node.parent?.kind === 'array_declarator')
    .filter(
      ({ node }) => node.parent?.parent?.kind === 'declaration' && fieldOf(node.parent.parent, 'type')?.text === 'char',
    )
    .filter((part) =>
      name ? part.name === name : used.includes(part.name) && spans(functionAround(outline, part.node), at?.line ?? 0),
    );
}

/** A string was read past its characters. The fault is where it was filled. */
export const unendedString: Finder = (scene) => {
  const { finding, outline } = scene;
  if (finding.kind !== 'memory' || !finding.at || finding.writes || !['unset', 'overflow'].includes(finding.problem))
    return undefined;
  const seeksEnd = outline.on(finding.at, 'binary').some(({ right }) => right?.text === "'\\0'");
  const strings = finding.inLibrary || seeksEnd ? stringsReadBy(finding, outline) : [];
  const fills = strings.map(({ name, node }) => storesIn(outline, name, functionAround(outline, node)));
  const [stores = []] = fills;
  const [first] = stores;
  const name = strings.length === 1 ? strings[0]?.name : undefined;
  if (!first || fills.some(([other]) => other !== first)) return undefined;
  if (first.is === 'call') {
    const at = lineOf(scene, placeOf(outline, first.node));
    const isOnlyRead =
      name &&
      stores.length === 1 &&
      ['scanf', 'fgets'].includes(first.name) &&
      outline.around(first.node, 'if', 'loop').length === 0;
    return isOnlyRead ? { cause: { kind: 'failed-read', at, name, call: first.name }, at } : undefined;
  }
  const isOfFiller = ({ node }: (typeof stores)[number]): boolean =>
    functionAround(outline, node) === functionAround(outline, first.node);
  const [end, another] = stores.filter(isOfFiller).filter(endsString);
  if (another || stores.some(({ is }) => is === 'call' && !seeksEnd) || (end && !stores.every(isOfFiller)))
    return undefined;
  const at = lineOf(scene, placeOf(outline, (end ?? first).node));
  return { cause: { kind: 'unended-string', at, problem: end ? 'misplaced' : 'missing' }, at };
};
