/** A read of a line or of a character took the Enter that a read of a number had left, and so did not wait. */
import { nodesIn, type TreeNode } from '../../source/tree.js';
import { printedAt } from '../locate.js';
import { codeOf, lineOf } from '../quote.js';
import type { Finder } from './finder.js';

/** It needs no trace: the two reads follow each other in the code, and the program went on where it had to wait. */
export const leftoverEnter: Finder = (scene) => {
  const { finding, run, outline, source, crash } = scene;
  const { turns } = run.recording;
  const readOf = source.language.syntax?.readOf;
  const turn = 'turn' in finding ? finding.turn : turns.length - 1;
  const earlier = turns[turn - 1]?.readAt;
  const tree = outline.files.find(({ path }) => path === earlier?.file)?.tree;
  if (!readOf || !earlier || !tree || run.script.stdin || run.script.turns[turn]?.type === undefined) return undefined;
  const reads = nodesIn(tree).flatMap((node): { node: TreeNode; takes: string }[] => {
    const takes = node.line >= earlier.line && readOf(node);
    return takes ? [{ node, takes }] : [];
  });
  const at = reads.findLastIndex(({ node }) => node.line === earlier.line);
  const [first, second] = [reads[at], reads[at + 1]];
  if (first?.takes !== 'word' || second?.takes !== 'rest') return undefined;
  // The program got past the second read in the turn in which it had to wait there.
  const reached =
    crash?.moment ??
    (finding.kind === 'output' && finding.actual.startsWith(finding.expected)
      ? (printedAt(finding, run) ?? turns[turn]?.readAt)
      : undefined);
  const hasEnded = finding.kind === 'ended-early';
  const isPassed = reached?.file === earlier.file && (reached.line >= second.node.line || reached.line <= earlier.line);
  const hasPrompted =
    crash ||
    turns[turn]?.sources.some(
      (printer) => (printer.at?.line ?? 0) <= second.node.line && (printer.at?.line ?? 0) >= earlier.line,
    );
  if (!(isPassed || hasEnded) || !hasPrompted) return undefined;
  return {
    cause: { kind: 'leftover-enter', read: codeOf(second.node), earlier: lineOf(scene, earlier) },
    at: lineOf(scene, earlier, second.node),
  };
};
