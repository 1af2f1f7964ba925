/** With no trace: the statement that made a wrong value, where the code leaves only one that can have. */
import type { Location } from '../../../model/location.js';
import type { TreeNode } from '../../../source/tree.js';
import type { Outline } from '../../outline.js';
import type { Scene } from '../../scene.js';
import { pieceAt, printoutOf, textOfAll, textsAt, wordsIn } from '../printed/printout.js';
import { calledIn, endsString, functionAround, placeOf, storesIn } from './stores.js';

const conversion = /%[-+ #\d.]*(?:ll?|h|z|L)?[a-zA-Z]/;

export function originOf(scene: Scene): Location | undefined {
  const { finding, outline, run } = scene;
  const [exit, another] = finding.kind === 'returned' ? outline.inside(calledIn(outline, run.recording), 'return') : [];
  const value = exit && !another ? exit.value : wrongArgument(scene);
  const origin = value && (makerOf(value, outline) ?? exit?.node);
  return origin && placeOf(outline, origin);
}

/** The argument of the print whose text is the first that is wrong. */
function wrongArgument(scene: Scene): TreeNode | undefined {
  const { finding, outline } = scene;
  const printout = printoutOf(scene);
  const piece = printout && finding.kind === 'output' && pieceAt(printout, finding.offset);
  if (!piece || wordsIn(printout.actual).join('') === wordsIn(printout.expected).join('')) return undefined;
  const [print, another] = outline
    .on(piece.at, 'call')
    .filter(({ name }) => ['printf', 'puts', 'putchar'].includes(name));
  if (!print || another) return undefined;
  if (print.name !== 'printf') return print.args[0];
  const [format = '', ...others] = textsAt(scene, piece.at);
  const offset = finding.offset - textOfAll(printout.pieces.slice(0, printout.pieces.indexOf(piece))).length;
  // Each value runs up to the fixed text that follows it. A print in a loop starts its format again.
  const fixed = format.split(conversion);
  for (
    let [at, index] = [0, 0];
    others.length === 0 && fixed.length > 1 && at <= offset;
    index = (index + 1) % fixed.length
  ) {
    if (!piece.text.startsWith(fixed[index] as string, at)) return undefined;
    at += (fixed[index] as string).length;
    const next = fixed[index + 1];
    if (next === undefined) continue;
    const end = next ? piece.text.indexOf(next, at) : piece.text.length;
    if (offset < at || end < 0) return undefined;
    if (offset <= end) return print.args[index + 1];
    at = end;
  }
  return undefined;
}

/** For a variable, its only assignment but for a constant start. For an array, the first store of the function that changed it last. */
function makerOf(value: TreeNode, outline: Outline): TreeNode | undefined {
  const name = outline.nameOf(outline.as(value, 'index')?.of ?? value);
  const home = functionAround(outline, value);
  if (!name) return undefined;
  const stores = storesIn(outline, name, home).filter((store) => store.is === 'assign' && !endsString(store));
  const last = functionAround(outline, stores.at(-1)?.node);
  if (last) return stores.find(({ node }) => functionAround(outline, node) === last)?.node;
  const [only, another] = outline
    .settersOf(name, home)
    .filter((setter) => setter.is === 'assign' && (setter.operator || !outline.isConstant(setter.value)));
  return another ? undefined : only?.node;
}
