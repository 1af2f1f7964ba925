/** What the failures of one function, or of a whole program, have in common, that the shown runs which pass lack. */
import type { Script } from '../model/assignment.js';
import { stdinText } from '../model/assignment.js';
import type { Pattern } from '../model/cause.js';
import { gravest, isSlip, type JudgedRun } from '../model/finding.js';
import type { Value } from '../model/value.js';
import { isEqual, itemsOf, membersOf, numberOf } from './evaluate.js';
import { contrastIn, type Scene } from './scene.js';

/** With fewer runs that pass, what the others share may be chance. */
const fewestPassing = 2;
const mostItems = 200;

const calleeOf = ({ call }: Script): string | undefined =>
  call?.flatMap((part) => ('callee' in part ? part.callee : [])).at(-1);

/** The arguments that are written out, or else the lines of input, with their numbers as numbers. */
function inputsOf(script: Script): Value[] {
  if (script.call)
    return script.call
      .flatMap((part) => ('callee' in part ? part.args : [part]))
      .flatMap((arg) => ('value' in arg ? [arg.value] : []));
  const typed = script.turns.flatMap(({ type }) => (typeof type === 'string' ? [type] : []));
  const lines = script.stdin ? stdinText(script).replace(/\n$/, '').split('\n', mostItems) : typed;
  return lines.flatMap((line): Value[] =>
    line.trim() ? line.trim().split(/\s+/).map(Number).filter(Number.isFinite) : [''],
  );
}

const spread = (inputs: Value[]): Value[] =>
  inputs.flatMap((input) => (typeof input === 'string' ? [input] : (itemsOf(input) ?? [input]))).slice(0, mostItems);

const features: Record<Exclude<Pattern['kind'], 'off-by-one'>, (inputs: Value[]) => boolean> = {
  'only-empty': (inputs) => inputs.some((input) => membersOf(input)?.length === 0),
  'only-zero': (inputs) => inputs.some((input) => numberOf(input) === 0),
  'only-ties': (inputs) =>
    spread(inputs).some((item, index, all) => all.slice(0, index).some((other) => isEqual(item, other))),
  'only-negative': (inputs) => spread(inputs).some((item) => (numberOf(item) ?? 0) < 0),
};

function runsLike({ run, shown }: Scene): { passing: JudgedRun[]; failing: JudgedRun[] } {
  const runs = shown
    .flatMap(({ verdict, simplest }) => [...verdict.runs, ...(simplest ? [simplest] : [])])
    .filter(({ script }) => calleeOf(script) === calleeOf(run.script));
  const passing = runs.filter(({ findings }) => findings.every(isSlip));
  return { passing, failing: runs.filter((other) => !passing.includes(other)) };
}

/** Most runs pass, and each that fails has two equal values in its input. */
export function failsOnTies(scene: Scene): boolean {
  const { passing, failing } = runsLike(scene);
  return passing.length > failing.length && failing.every(({ script }) => features['only-ties'](inputsOf(script)));
}

export function patternIn(scene: Scene): Pattern | undefined {
  const { run } = scene;
  const { passing, failing } = runsLike(scene);
  for (const [kind, feature] of Object.entries(features)) {
    const has = ({ script }: JudgedRun): boolean => feature(inputsOf(script));
    // An empty argument or a 0 stands out. Ties and signs are in many inputs, and so need more to go on.
    const standsOut = run.script.call && (kind === 'only-empty' || kind === 'only-zero');
    const isEnough = standsOut || (failing.length > 1 && !passing.some(has));
    if (isEnough && failing.every(has) && passing.filter((other) => !has(other)).length >= fewestPassing)
      return { kind: kind as keyof typeof features };
  }
  return offByOne(failing, passing);
}

function offByOne(failing: JudgedRun[], passing: JudgedRun[]): Pattern | undefined {
  const contrasts = failing.map(({ findings }) => contrastIn(gravest(findings) as Scene['finding']));
  const errors = contrasts.map(
    (wrong) => (numberOf(wrong?.actual) ?? Number.NaN) - (numberOf(wrong?.expected) ?? Number.NaN),
  );
  const [by] = errors;
  const isAlways = failing.length > Math.max(1, passing.length) && errors.every((error) => error === by);
  return isAlways && (by === 1 || by === -1) ? { kind: 'off-by-one', by, cases: failing.length } : undefined;
}
