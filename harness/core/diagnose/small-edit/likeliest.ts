import { type Mend, mendsFor } from '../../edits/mends.js';
import type { Language } from '../../model/language.js';
import type { Location } from '../../model/location.js';
import type { LineCounts } from '../../model/trace.js';
import type { SourceFile } from '../../source/source-file.js';
import type { TreeNode } from '../../source/tree.js';
import type { Code } from '../locate.js';
import { bodyAround } from './trials.js';

/** What is known of where one failure came from. */
export interface Leads {
  /** The lines that ran, where there is a trace. */
  ran: LineCounts | undefined;
  /** The statement that printed the wrong text, or the function that was called. */
  near: Location | undefined;
  code: Code;
}

/** The edits that are worth a try, the likeliest first. */
export function likeliestMends(files: SourceFile[], language: Language, { ran, near, code }: Leads): Mend[] {
  const isSwitched = typeof language.editTrials?.by === 'object';
  const weighed = files.flatMap((file) => {
    const functionAt = (line: number): unknown =>
      file.definitions.findLast((found) => found.kind === 'function' && found.line <= line && line <= found.lastLine);
    const focus = near?.file === file.path ? functionAt(near.line) : null;
    const weightOf = ({ odds, line, node }: Mend): number => {
      const place = ran ? (mayMatter(node, ran[file.path] ?? {}) ? 1 : 0.1) : functionAt(line) === focus ? 1 : 0.5;
      return odds * place * (code.starterLines?.has({ file: file.path, line }) ? 0.1 : 1);
    };
    return mendsFor(file, language)
      .filter((mend) => !isSwitched || bodyAround(mend, file))
      .map((mend) => ({ mend, weight: weightOf(mend) }));
  });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ mend }) => mend);
}

/** Whether the statement that holds the node ran. A call's trace has nothing of the top level, which always runs. */
function mayMatter(node: TreeNode, ran: Record<number, number>): boolean {
  let at = node;
  while (at.parent && !ran[at.line] && !/(_statement|declaration|_clause)$/.test(at.kind)) at = at.parent;
  return Boolean(ran[at.line]) || !at.parent?.parent || /^(else_clause|function_declaration)$/.test(at.kind);
}
