/** Tells from a run of the solution whether a mutant could do otherwise in it, which saves running the mutant. */
import { combine, Evaluator, numberOf } from '../../core/diagnose/evaluate.js';
import { Outline, type Part } from '../../core/diagnose/outline.js';
import type { Recording } from '../../core/model/recording.js';
import { nodesIn, type TreeNode } from '../../core/source/tree.js';
import { remembered } from '../../core/support/remembered.js';
import { traceOf } from '../../core/trace/steps.js';
import type { Mutant } from '../audit/audit.js';
import type { Subject } from './subject.js';

/** `changed`: a comparison comes out the other way. `none`: the mutant does just what the solution did. */
export type Effect = 'changed' | 'maybe' | 'none';

export interface Reach {
  /** Some run is seen to reach its line. If none is, that may also be because a trace has no step for the line. */
  isSeen: boolean;
  effectIn(recording: Recording | undefined): Effect;
}

const outlineOf = remembered(({ files, language }: Subject) => new Outline(files, language?.constructs));
const stepsOf = remembered((recording: Recording) => traceOf(recording));

/** `known` are all the runs of the solution so far. */
export function reachOf(subject: Subject, mutant: Mutant, known: Recording[]): Reach {
  const outline = outlineOf(subject);
  const file = subject.files.find(({ path }) => path === mutant.file);
  const end = mutant.start + mutant.before.length;
  const holds = ({ start, text }: TreeNode): boolean => start <= mutant.start && end <= start + text.length;
  const around = (file?.tree ? nodesIn(file.tree, holds) : []).filter(holds);
  const line = around.findLast(outline.language.isStatement)?.line ?? 0;
  const reaches = ({ trace }: Recording): boolean => Boolean(trace?.counts[mutant.file]?.[line]);
  // A call loads the top level before any line is counted.
  const isLoaded = subject.hasCalls && !file?.definitions.some(({ kind, body }) => kind === 'function' && holds(body));
  if (isLoaded || !subject.watched.trace) return { isSeen: true, effectIn: () => 'maybe' };
  if (!known.some(reaches)) return { isSeen: false, effectIn: () => 'maybe' };

  const comparison = around
    .flatMap((node) => outline.as(node, 'binary') ?? [])
    .findLast(({ operator }) => /^([<>]=?|[=!]=)$/.test(operator));
  const differs = comparison && differenceIn(comparison, around.at(-1) as TreeNode, mutant);
  return {
    isSeen: true,
    effectIn: remembered((recording: Recording | undefined): Effect => {
      if (!recording?.trace) return 'maybe';
      if (!reaches(recording)) return 'none';
      const trace = differs && stepsOf(recording);
      if (!differs || !trace) return 'maybe';
      // A step has the variables as its line left them, and the line may have changed them.
      const verdicts = trace.steps.flatMap((step, index) => {
        if (step.line !== line || step.file !== mutant.file || step.kind === 'call') return [];
        const before = trace.steps.findLast((other, at) => at < index && other.call === step.call);
        const [then, now] = [before, step].map((own) => own && differs(new Evaluator(outline, own.variables)));
        return then === true || now === true ? true : (now ?? then);
      });
      if (verdicts.includes(true)) return 'changed';
      const isWhole =
        !trace.cut && !trace.steps.some(({ gap }) => gap) && !outline.around(comparison.node, 'closure')[0];
      return isWhole && verdicts.length > 0 && !verdicts.includes(undefined) ? 'none' : 'maybe';
    }),
  };
}

/** Whether the edit changes how the comparison comes out at one moment. `node` is what it replaces. */
function differenceIn(
  { node: whole, operator, left, right }: Part<'binary'>,
  node: TreeNode,
  { kind, after }: Mutant,
): ((moment: Evaluator) => boolean | undefined) | undefined {
  const isOperator = kind === 'comparison' && node.parent === whole;
  if (!isOperator && kind !== 'off by one') return undefined;
  return (moment) => {
    const old = combine(operator, moment.valueOf(left), moment.valueOf(right));
    const number = /^-?\d+$/.test(after) ? Number(after) : (numberOf(moment.valueOf(node)) ?? Number.NaN) - 1;
    const edited = isOperator
      ? combine(after.slice(0, 2), moment.valueOf(left), moment.valueOf(right))
      : Number.isNaN(number)
        ? undefined
        : moment.supposing([node], number).valueOf(whole);
    return old === undefined || edited === undefined ? undefined : old !== edited;
  };
}
