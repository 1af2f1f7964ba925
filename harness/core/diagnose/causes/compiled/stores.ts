/** Where an array of C is filled, and in which function a node lies, as far as the code shows. */
import type { Location } from '../../../model/location.js';
import type { Recording } from '../../../model/recording.js';
import { isInside, type TreeNode } from '../../../source/tree.js';
import { type Outline, type Part, spans } from '../../outline.js';

const fillers = ['scanf', 'fgets', 'gets', 'strcpy', 'strncpy', 'strcat', 'sprintf', 'snprintf', 'memset', 'memcpy'];

/** The assignments to its items and the library's calls that fill it, in the order of the text and of the calls on the way. */
export function storesIn(
  outline: Outline,
  name: string,
  home: TreeNode | undefined,
  depth = 2,
): Part<'assign' | 'call'>[] {
  return outline.inside(home, 'assign', 'call').flatMap((part) => {
    if (part.is === 'assign') return outline.nameOf(outline.as(part.target, 'index')?.of) === name ? [part] : [];
    const place = part.args.findIndex((arg) => outline.nameOf(arg) === name);
    const callee = outline.as(outline.definitionOf(part.name)?.node, 'function');
    const inner = outline.nameOf(callee?.parameters[place]);
    if (inner) return depth > 0 ? storesIn(outline, inner, callee?.node, depth - 1) : [];
    return fillers.includes(part.name) && (part.name === 'scanf' ? place > 0 : place === 0) ? [part] : [];
  });
}

export const endsString = (store: Part<'assign' | 'call'>): boolean =>
  store.is === 'assign' && ["'\\0'", '0'].includes(store.value?.text ?? '');

export const functionAround = (outline: Outline, node: TreeNode | undefined): TreeNode | undefined =>
  outline.around(node, 'function')[0]?.node;

/** The function that a call's run is about. */
export const calledIn = ({ files }: Outline, { definition }: Recording): TreeNode | undefined =>
  files
    .find(({ path }) => path === definition?.file)
    ?.definitions.findLast(({ node }) => spans(node, definition?.line ?? 0))?.node;

export const placeOf = ({ files }: Outline, node: TreeNode): Location => ({
  file: files.find(({ tree }) => tree && isInside(node, tree))?.path ?? '',
  line: node.line,
});
