import type { Location } from '../../../model/location.js';
import { type Part, spans } from '../../outline.js';
import type { Scene } from '../../scene.js';

/** The loops around the statement at which a run was stopped, the innermost first. */
export function loopsAt({ outline }: Scene, at: Location | undefined): Part<'loop'>[] {
  const tree = outline.files.find(({ path }) => path === at?.file)?.tree;
  return outline
    .inside(tree, 'loop')
    .filter(({ node }) => spans(node, at?.line ?? 0))
    .reverse();
}
