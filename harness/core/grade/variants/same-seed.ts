/**
 * Scripted draws override a seed, and so hide a game that is the same every time. The hooks tell each draw's seed. It is
 * fixed if it stays the same with another clock, process and entropy, and with each of the case's inputs changed.
 */
import { guardOf } from '../../compare/pattern-limit.js';
import type { SharedReference } from '../../generate/examples.js';
import { Given } from '../../judge/slips/origins.js';
import { type Assignment, type RunCase, runCases, type Script } from '../../model/assignment.js';
import { findingOf, type JudgedRun } from '../../model/finding.js';
import type { Location } from '../../model/location.js';
import type { RecordedDraw, Recording } from '../../model/recording.js';
import { withOtherInputs } from '../../play/other-inputs.js';
import { play } from '../../play/play.js';
import type { Source } from '../../source/source.js';
import type { Call, SourceFile } from '../../source/source-file.js';
import { isInside, type TreeNode } from '../../source/tree.js';
import { remembered } from '../../support/remembered.js';
import type { RunningProgram } from '../run-cases.js';
import { isSound, type Round, type Verdict } from '../verdict.js';
import type { Variant } from './variant.js';

type Run = Omit<JudgedRun, 'findings'>;
type PlayAgain = (script: Script, shift?: number) => Promise<Recording>;

/** Each changes every field of the date. Any one of them might leave a remainder such as `time(NULL) % 100` as it was. */
const shifts = [34_567_891_237, 73_210_988_419, 118_403_274_653];
/** They are counted from a set date, so that the answer is the same on every day. */
const shiftedFrom = Date.UTC(2020, 0, 1);
const mostInputs = 20;

const isScripted = ({ draws, outcomes }: Script): boolean => draws.length > 0 || outcomes !== undefined;
export const isSeeded = ({ seed }: RecordedDraw): boolean => seed !== undefined;

/** Where a call is repeated, a seed that is set after the first draw decides all the rest, unless a draw decides it. */
function drawsOf({ script, recording: { draws } }: Run): RecordedDraw[] {
  const [, second] = draws;
  const isSetLate = script.outcomes && draws.slice(1).every(({ seed }) => seed === second?.seed);
  return isScripted(script) ? draws.slice(isSetLate ? 1 : 0) : [];
}

/** Whether another run had the same seeds, as far as both drew. Undefined where it did not come to a draw. */
function hasSameSeeds({ recording }: Run, { draws }: Recording): boolean | undefined {
  if (draws.length === 0) return undefined;
  return draws.slice(0, recording.draws.length).every(({ seed }, index) => seed === recording.draws[index]?.seed);
}

async function ignoresSystem(run: Run, again: PlayAgain): Promise<boolean> {
  const script = { ...run.script, now: run.script.now ?? shiftedFrom };
  for (const shift of shifts) if (!hasSameSeeds(run, await again(script, shift))) return false;
  return true;
}

async function ignoresCase(run: Run, again: PlayAgain): Promise<boolean> {
  const { script, recording } = run;
  const { turn, seed = '' } = recording.draws.at(-1) as RecordedDraw;
  const given = new Given({ ...script, draws: [] }, { ...recording, turns: recording.turns.slice(0, turn) });
  // An input that the program cannot do without shows nothing. It is taken for the seed if the case spells that out.
  const mayBeGiven = given.hasAllWordsOf(seed) || Boolean(script.call?.some((step) => 'code' in step));
  for (const other of withOtherInputs(script, turn).slice(0, mostInputs))
    if (!(hasSameSeeds(run, await again(other)) ?? !mayBeGiven)) return false;
  return true;
}

/** The calls that may give a seed, each with what it gives. */
function seedingsIn(files: SourceFile[], { language }: Source): { at: Location; seed: TreeNode | undefined }[] {
  const gives = ({ name }: Call): boolean => Boolean(language.syntax?.chance?.seeds.includes(name));
  return files.flatMap(({ path, calls }) =>
    calls.filter(gives).map(({ args: [seed], node }) => ({ at: { file: path, line: node.line }, seed })),
  );
}

/** Whether the course's own code has a fixed seed, or leaves the student no place to give one. It cannot be run alone. */
async function isCoursesChoice(source: Source): Promise<boolean> {
  const { fixed = [] } = source.language.syntax?.chance ?? {};
  const provided = await source.provided();
  const files = [...provided, ...(await source.starter())];
  const [calls, seedings] = [files.flatMap((file) => file.calls), seedingsIn(files, source)];
  if (seedings.some(({ seed }) => seed && !calls.some(({ node }) => isInside(node, seed)))) return true;
  const startsProgram = provided.some(({ definitions }) => definitions.some(({ name }) => name === 'main'));
  return seedings.length === 0 && fixed.length > 0 && (startsProgram || calls.some(({ name }) => fixed.includes(name)));
}

/** Whether the reference draws, in any of these cases, from a seed that is fixed or that the case gives. */
export async function seedsIn(reference: SharedReference, cases: RunCase[], hidden = false): Promise<boolean> {
  const scripts = cases.flatMap((item) => item.scripts).filter(isScripted);
  const { runner, solution } = scripts.length > 0 ? await reference.open() : {};
  if (!runner || !solution) return false;
  const again: PlayAgain = (script, shift) => play(script, runner, { hidden, shift });
  for (const script of scripts) {
    const run = { script, recording: await again(script) };
    if (drawsOf(run).some(isSeeded)) return ignoresSystem(run, again);
  }
  return false;
}

/** The first case that shows it fails, though it passed with the script's draws. */
export const sameSeed =
  (assignment: Assignment, reference: SharedReference, { runner }: RunningProgram): Variant =>
  (before, background) => {
    const { source } = background;
    const costing = new Set(assignment.steps.filter(({ points }) => points > 0).flatMap(runCases));
    const rank = (item: RunCase): number => (costing.has(item) && item.weight > 0 ? Number(Boolean(item.hidden)) : 2);

    async function isFixed(item: RunCase, { runs, way: { round, ...way } }: Verdict, run: Run): Promise<boolean> {
      const setting = { ...way, hidden: item.hidden || round.hidden, guard: guardOf(background, item) };
      const again: PlayAgain = (script, shift) => play(script, runner, { ...setting, shift });
      // What the case's earlier runs left is an input of this one.
      const earlier = item.generate ? [] : runs.slice(0, runs.indexOf(run as JudgedRun));
      const left = earlier.flatMap(({ script, recording }) => [script.files, recording.files]);
      const alone = { ...run, script: { ...run.script, files: Object.assign({}, ...left, run.script.files) } };
      return (await ignoresSystem(alone, again)) && ignoresCase(alone, again);
    }

    /** Nothing if some run shows that the game can change. A call alone may just have missed the seeding. */
    const firstShowing = remembered(async (round: Round): Promise<{ item: RunCase; index: number } | undefined> => {
      let first: { item: RunCase; index: number } | undefined;
      // No run is needed to know of a generator that was given no seed.
      const fixed = new Set(['']);
      const cases = round.cases.filter(({ scripts }) => scripts.some(isScripted));
      for (const item of cases.toSorted((a, b) => rank(a) - rank(b))) {
        const verdict = await before(item, { round });
        for (const [index, run] of verdict.runs.entries()) {
          const draws = drawsOf(run);
          const seeds = draws.flatMap(({ seed }) => seed ?? []);
          const isAllSeeded = seeds.length > 0 && seeds.length === draws.length && !run.recording.drewWhileLoading;
          if (isAllSeeded && (seeds.every((seed) => fixed.has(seed)) || (await isFixed(item, verdict, run)))) {
            for (const seed of seeds) fixed.add(seed);
            first ??= { item, index };
          } else if (!verdict.waitsOn && (run.script.call ? seeds : draws).length > 0) return undefined;
        }
      }
      return first;
    });

    return async (item, way): Promise<Verdict> => {
      const verdict = await before(item, way);
      if (!source || assignment.fixedSeed || !isSound(verdict) || !verdict.runs.flatMap(drawsOf).some(isSeeded))
        return verdict;
      const first = await firstShowing(way.round);
      const run = first?.item === item && verdict.runs[first.index];
      if (!run || (await isCoursesChoice(source))) return verdict;
      if (assignment.reference && (await seedsIn(reference, [item], way.round.hidden))) return verdict;
      const { seed = '', at: drawnAt } = drawsOf(run)[0] as RecordedDraw;
      // The line is that of the statement that gives the seed, if only one can be it.
      const [only, another] = seedingsIn(await source.own(), source).filter((seeding) => seeding.seed);
      const at = seed && only && !another ? only.at : drawnAt;
      const findings = [...run.findings, findingOf({ kind: 'same-seed', seed, at })];
      return { runs: [...verdict.runs.slice(0, first.index), { ...run, findings }], way: verdict.way };
    };
  };
