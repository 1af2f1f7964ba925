import { stdinText } from '../../../model/assignment.js';
import { nodesIn } from '../../../source/tree.js';
import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { loopsAt } from './loops.js';

const readsCharacter = ['getchar', 'getc', 'fgetc'];

/** The run hung, or left an array, in a loop that reads characters until a newline which the input lacks. */
export const noTestForEnd: Finder = (scene) => {
  const { finding, outline, run } = scene;
  const leavesArray = finding.kind === 'memory' && ['index', 'overflow'].includes(finding.problem) && finding.writes;
  const at =
    finding.kind === 'crash' ? finding.frames.at(-1) : finding.kind === 'limit' || leavesArray ? finding.at : undefined;
  const [loop] = loopsAt(scene, at);
  const input = run.script.stdin && stdinText(run.script);
  if (!at || !loop || input === undefined || input.endsWith('\n')) return undefined;
  const texts = nodesIn(loop.node).map(({ text }) => text);
  const isUpToNewline =
    outline.inside(loop.node, 'call').some(({ name }) => readsCharacter.includes(name)) && texts.includes("'\\n'");
  // An input that is longer than the array would overrun it too.
  const isTooLong = finding.kind === 'memory' && input.length >= (finding.size ?? 0);
  if (!isUpToNewline || isTooLong || texts.some((text) => ['EOF', '-1', 'feof'].includes(text))) return undefined;
  const head = lineOf(scene, { file: at.file, line: (loop.condition ?? loop.node).line });
  return { cause: { kind: 'no-test-for-end', at: head }, at: head };
};
