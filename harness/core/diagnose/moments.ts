/** A trace, read beside the code: what each step began with, which way each condition went, and each loop's passes. */
import type { Trace, TraceStep } from '../model/trace.js';
import type { Value } from '../model/value.js';
import { isInside, type TreeNode } from '../source/tree.js';
import { groupBy } from '../support/lists.js';
import { readBy } from '../trace/steps.js';
import { Evaluator, type Variables } from './evaluate.js';
import { type Outline, type Part, spans } from './outline.js';

export interface Moment extends TraceStep {
  index: number;
  before: Evaluator;
  after: Evaluator;
  /** All the moments of the same call, and its neighbours among them. */
  ofCall: Moment[];
  previous?: Moment | undefined;
  next?: Moment | undefined;
}

export function momentsOf(trace: Trace | undefined, outline: Outline): Moment[] {
  const calls = new Map<number, Moment[]>();
  if (!trace) return [];
  return trace.steps.map((step, index) => {
    const ofCall = calls.get(step.call) ?? [];
    const previous = ofCall.at(-1);
    const after = new Evaluator(outline, step.variables);
    const results = previous && resultsOfCalls(trace, previous.index, index, outline);
    const variables = { ...(previous ?? step).variables, ...boundBy(step, outline) };
    const before = new Evaluator(outline, step.gap ? {} : variables, results);
    const moment: Moment = { ...step, index, before, after, ofCall, previous };
    if (previous) previous.next = moment;
    ofCall.push(moment);
    calls.set(step.call, ofCall);
    return moment;
  });
}

const isOnOneLine = ({ node }: Part<'loop'>): boolean => node.line === node.lastLine;

/** A loop on one line may take its next item and run its body in one step. The body then began with that item. */
function boundBy(step: TraceStep, outline: Outline): Variables {
  const loops = outline.on(step, 'loop').filter(isOnOneLine);
  const names = loops.flatMap(({ target }) => outline.namesSetBy(target).map(({ name }) => name));
  return Object.fromEntries(Object.entries(step.variables).filter(([name]) => names.includes(name)));
}

/** What the calls on a step's line gave: those of the program's own functions, and reads. The line began after step `since`. */
function resultsOfCalls(trace: Trace, since: number, index: number, outline: Outline): Map<TreeNode, Value> {
  const step = trace.steps[index] as TraceStep;
  const inner = trace.steps.slice(since + 1, index);
  const results = new Map<TreeNode, Value>();
  if (step.kind === 'end' || [step, ...inner].some(({ gap }) => gap)) return results;
  const calls = outline.on(step, 'call');
  const returns = inner.filter(({ kind, depth }) => kind === 'return' && depth === step.depth + 1);
  for (const [name, [call, again]] of groupBy(calls, (other) => other.name)) {
    const [exit, another] = returns.filter((other) => other.function === name);
    // A step of this kind may also be a yield.
    if (call && !again && !another && exit?.value?.value !== undefined && outline.on(exit, 'return')[0])
      results.set(call.node, exit.value.value);
  }
  const reads = calls.filter(({ name }) => outline.language.readsLines?.includes(name));
  const typed = reads.length > 0 ? readBy(trace, index) : [];
  if (typed.length === reads.length) for (const [at, { node }] of reads.entries()) results.set(node, typed[at] ?? '');
  return results;
}

/** The moments at which a statement ran. */
export const ranIn = (moments: Moment[]): Moment[] => moments.filter(({ kind }) => kind !== 'call' && kind !== 'end');

/** One test of an `if`. */
export interface Choice {
  moment: Moment;
  test: Part<'if'>;
  outcome: boolean;
  /** The branch that did not run. */
  untaken: TreeNode | undefined;
}

export function choicesIn(moments: Moment[], outline: Outline): Choice[] {
  return ranIn(moments).flatMap((moment) => {
    const [test] = outline.on(moment, 'if');
    const outcome = test && moment.kind !== 'throw' ? outcomeOf(test, moment, outline) : undefined;
    return test && outcome !== undefined
      ? { moment, test, outcome, untaken: outcome ? test.otherwise : test.body }
      : [];
  });
}

function outcomeOf({ condition, body }: Part<'if'>, moment: Moment, outline: Outline): boolean | undefined {
  const { next, previous, line } = moment;
  if (outline.statementsOf(body)[0]?.line !== line)
    return next?.gap ? undefined : next?.kind !== 'end' && next?.line !== line && spans(body, next?.line ?? 0);
  // Some languages give the body a step of its own on the same line, and some do not.
  if (previous?.line === line && previous.kind === 'line') return undefined;
  if (moment.kind === 'return' || (next?.line === line && next.kind !== 'end')) return true;
  if (outline.on(moment, 'return').length > 0) return false;
  const value = moment.before.valueOf(condition);
  return typeof value === 'boolean' ? value : undefined;
}

/** Where a condition is only a variable, the statement that set that variable is the one that decided. */
export function deciderOf(choice: Choice, outline: Outline): Choice {
  const set = lastSetting(outline.nameOf(choice.test.condition), choice.moment, outline);
  return set && outline.as(set.assign.value, 'binary')
    ? { ...choice, moment: set.moment, test: { ...choice.test, condition: set.assign.value } }
    : choice;
}

/** One run of a loop, from its first test until it is left. */
export interface Walk {
  loop: Part<'loop'>;
  /** The first test of its head. */
  start: Moment;
  /** Each begins with a test of the head. */
  passes: Moment[][];
  last: Moment;
  /** Its own head ended it. */
  isFinished: boolean;
}

/** Each run of a loop that was seen whole, with its moments, in the order in which they began. */
function runsIn(moments: Moment[], outline: Outline): (Omit<Walk, 'passes'> & { own: Moment[] })[] {
  const runs = [...groupBy(ranIn(moments), ({ call }) => call).values()].flatMap((ran) =>
    ran.flatMap((start, index) => {
      const [loop] = outline.on(start, 'loop');
      if (!loop || spans(loop.node, ran[index - 1]?.line ?? 0)) return [];
      const end = ran.findIndex(({ line }, at) => at > index && !spans(loop.node, line));
      const own = ran.slice(index, end < 0 ? undefined : end);
      const last = own.at(-1) as Moment;
      if (moments.slice(start.index, (last.next ?? last).index + 1).some(({ gap }) => gap)) return [];
      return [{ loop, start, own, last, isFinished: last.line === start.line && last.kind === 'line' }];
    }),
  );
  return runs.sort((a, b) => a.start.index - b.start.index);
}

/** Those whose body has lines of its own. */
export function walksIn(moments: Moment[], outline: Outline): Walk[] {
  return runsIn(moments, outline).flatMap(({ own, ...run }) => {
    if (outline.statementsOf(run.loop.body)[0]?.line === run.start.line) return [];
    const passes: Moment[][] = [];
    for (const moment of own) moment.line === run.start.line ? passes.push([moment]) : passes.at(-1)?.push(moment);
    return { ...run, passes: passes.filter((pass) => pass.length > 1) };
  });
}

/** Those that have one line to themselves. A trace does not tell their head from their body, so each step stands as a pass. */
export function oneLineWalksIn(moments: Moment[], outline: Outline): Walk[] {
  return runsIn(moments, outline).flatMap(({ own, ...run }) => {
    const others = outline.on(run.start, 'loop', 'assign', 'break').filter((part) => part !== run.loop);
    const isAlone = others.every(({ is, node }) => is === 'assign' && isInside(node, run.loop.node));
    return isOnOneLine(run.loop) && isAlone ? { ...run, passes: own.map((moment) => [moment]) } : [];
  });
}

/** The last assignment to a variable before this moment, in the same call. */
export function lastSetting(
  name: string | undefined,
  from: Moment,
  outline: Outline,
): { moment: Moment; assign: Part<'assign'> } | undefined {
  for (let moment = from.previous; moment && moment.kind !== 'call'; moment = moment.previous) {
    if (outline.on(moment, 'loop').some(({ target }) => outline.namesSetBy(target).some((set) => set.name === name)))
      return undefined;
    const assign = outline.on(moment, 'assign').find(({ target }) => outline.nameOf(target) === name);
    if (name && assign && !outline.on(moment, 'if')[0]) return { moment, assign };
  }
  return undefined;
}
