import { stdinText } from '../../../model/assignment.js';
import { nodesIn, type TreeNode } from '../../../source/tree.js';
import type { Outline, Part } from '../../outline.js';
import { lineOf } from '../../quote.js';
import type { Scene } from '../../scene.js';
import type { Finder } from '../finder.js';
import { loopsAt } from './loops.js';
import { placeOf } from './stores.js';

const readsCharacter = ['getchar', 'getc', 'fgetc'];

const readsIn = (node: TreeNode | undefined, outline: Outline): Part<'call'>[] =>
  outline.inside(node, 'call').filter(({ name }) => [...readsCharacter, ...outline.language.inputs].includes(name));

/** It reads characters until a newline, and has no test for the end of input. */
function waitsForNewline({ node }: Part<'loop'>, outline: Outline): boolean {
  const texts = nodesIn(node).map(({ text }) => text);
  return (
    readsIn(node, outline).some(({ name }) => readsCharacter.includes(name)) &&
    texts.includes("'\\n'") &&
    !texts.some((text) => ['EOF', '-1', 'feof'].includes(text))
  );
}

const inputOf = ({ run: { script } }: Scene): string | undefined => script.stdin && stdinText(script);

/** The run hung, or left an array, in a loop that reads characters until a newline which the input lacks. */
export const noTestForEnd: Finder = (scene) => {
  const { finding, outline } = scene;
  const leavesArray = finding.kind === 'memory' && ['index', 'overflow'].includes(finding.problem) && finding.writes;
  const at =
    finding.kind === 'crash' ? finding.frames.at(-1) : finding.kind === 'limit' || leavesArray ? finding.at : undefined;
  const [loop] = loopsAt(scene, at);
  const input = inputOf(scene);
  if (!at || !loop || input === undefined || input.endsWith('\n')) return undefined;
  // An input that is longer than the array would overrun it too.
  const isTooLong = finding.kind === 'memory' && input.length >= (finding.size ?? 0);
  if (isTooLong || !waitsForNewline(loop, outline)) return undefined;
  const head = lineOf(scene, { file: at.file, line: (loop.condition ?? loop.node).line });
  return { cause: { kind: 'no-test-for-end', at: head }, at: head };
};

/** Such a loop has a bound too, and so fills its array with EOF. It is the only read, and no input that fails has a newline. */
export const filledAfterEnd: Finder = (scene, all) => {
  const { finding, outline } = scene;
  if (finding.kind !== 'output' || all.some((other) => inputOf(other)?.includes('\n') ?? true)) return undefined;
  const [read, another] = outline.files.flatMap(({ tree }) => readsIn(tree, outline));
  const [loop] = outline.around(read?.node, 'loop');
  if (!loop || another || !waitsForNewline(loop, outline)) return undefined;
  const head = lineOf(scene, placeOf(outline, loop.condition ?? loop.node));
  return { cause: { kind: 'no-test-for-end', at: head }, near: head };
};
