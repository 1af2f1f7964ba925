/** Cases that a program passes together without looking at its input. */
import { same } from '../../core/compare/values.js';
import { type Assignment, calleesOf, type RunCase, runCases, type Script } from '../../core/model/assignment.js';
import type { Invocation } from '../../core/model/job.js';
import { groupBy } from '../../core/support/lists.js';
import { oneLine } from '../../core/support/text.js';

const json = JSON.stringify;

/** The run's one call, where it has no other. */
function callIn({ call = [] }: Script): Invocation | undefined {
  const [first, second] = call.filter((statement) => 'callee' in statement);
  return first && !second && !first.code ? first : undefined;
}

const takesInput = (run: Script): boolean =>
  run.turns.length > 1 ||
  run.ending === 'waits' ||
  run.stdin !== undefined ||
  run.args.length + run.draws.length + (callIn(run)?.args.length ?? 0) > 0;

/** What a run must do, in order. One that is cut short may go on in any way. */
function demandsOf({ turns, ending, returns, stages, after, exit, filesAfter, stderr }: Script): string[] {
  const texts = turns.map(({ prints, shows, never, message }) => json([prints, shows, never, message]));
  return ending === 'waits' || ending === 'any'
    ? texts
    : [...texts, json([returns, stages, after, exit, filesAfter, stderr])];
}

function areAlike(runs: Script[]): boolean {
  const all = runs.map(demandsOf).sort((a, b) => b.length - a.length);
  return all.every((demands) => demands.every((demand, index) => demand === all[0]?.[index]));
}

function echoes(runs: Script[]): boolean {
  const givesBack = (run: Script, position: number): boolean => {
    const argument = callIn(run)?.args[position];
    return (
      argument !== undefined && 'value' in argument && run.returns !== undefined && same(run.returns, argument.value)
    );
  };
  const positions = callIn(runs[0] as Script)?.args.map((_, position) => position) ?? [];
  return (
    positions.some((position) => runs.every((run) => givesBack(run, position))) &&
    areAlike(runs.map((run) => ({ ...run, returns: undefined })))
  );
}

/** What such a case asks for cannot be read from the spec. */
const isOpenEnded = ({ generate, scripts }: RunCase): boolean =>
  Boolean(generate) ||
  scripts.some(
    (run) =>
      run.test ||
      run.holds ||
      run.outcomes ||
      run.turns.some(({ type }) => typeof type === 'object' && 'from' in type) ||
      (run.call && !callIn(run)),
  );

/** What a trivial program does, and the cases of one function, or of the whole program, that it passes. */
interface Pass {
  cases: RunCase[];
  text: string;
}

function passesIn(all: RunCase[], program: string): Pass[] {
  return [undefined, ...new Set(all.flatMap(calleesOf))].flatMap((name) => {
    const cases = all.filter((item) => (name ? calleesOf(item).includes(name) : !item.scripts[0]?.call));
    const runs = cases.flatMap(({ scripts }) => scripts);
    if (cases.some(isOpenEnded) || !runs.some(takesInput)) return [];
    const fixed = name ? 'A function that ignores its input' : 'A program that prints fixed text, whatever its input,';
    const trivial = areAlike(runs) ? fixed : echoes(runs) && 'A function that only returns its argument';
    const every = cases.length === 1 ? 'the one case' : `all ${cases.length} cases`;
    return trivial ? [{ cases, text: oneLine(`${trivial} passes ${every} of ${name ?? program}.`) }] : [];
  });
}

/** Sentences on the trivial functions and programs that would earn all the points of a step. */
export function trivialPasses({ steps }: Assignment): string[] {
  const scored = steps.filter(({ points }) => points > 0);
  return [...groupBy(scored, ({ program }) => program)].flatMap(([program, own]) => {
    const byStep = own.map((step) => runCases(step).filter(({ weight }) => weight > 0));
    const passes = passesIn(byStep.flat(), program ?? 'the whole program');
    const passed = new Set(passes.flatMap(({ cases }) => cases));
    const given = new Set(byStep.filter((cases) => cases.every((item) => passed.has(item))).flat());
    return passes.filter(({ cases }) => cases.some((item) => given.has(item))).map(({ text }) => text);
  });
}
