/** Scripted draws override a seed, and so hide a game that is the same every time. The hooks tell each draw's seed. */
import type { SharedReference } from '../../generate/examples.js';
import { Given } from '../../judge/slips/origins.js';
import { type Assignment, type RunCase, runCases, type Script } from '../../model/assignment.js';
import { findingOf, type JudgedRun } from '../../model/finding.js';
import type { Location } from '../../model/location.js';
import type { RecordedDraw } from '../../model/recording.js';
import { play } from '../../play/play.js';
import type { Source } from '../../source/source.js';
import { isInside, isName, nodesIn } from '../../source/tree.js';
import { isSound, type Round, type Verdict } from '../verdict.js';
import type { Variant } from './variant.js';

const isScripted = ({ draws, outcomes }: Script): boolean => draws.length > 0 || outcomes !== undefined;
const isSeeded = ({ seed }: RecordedDraw): boolean => seed !== undefined;

/** Where a call is repeated, a seed that is set after the first draw decides all the rest. */
const drawsOf = ({ script, recording }: Omit<JudgedRun, 'findings'>): RecordedDraw[] =>
  isScripted(script) ? recording.draws.slice(script.outcomes ? 1 : 0) : [];

/** Whether every draw came from a seed that is written in the program, and that the case had not given it. */
async function isAlwaysTheSame(run: JudgedRun, source: Source): Promise<boolean> {
  const { script, recording } = run;
  const draws = drawsOf(run);
  const [first] = draws;
  if (!first || !draws.every(isSeeded) || recording.drewWhileLoading) return false;
  const files = await source.own();
  const { seeds = [] } = source.language.syntax?.chance ?? {};
  const seedings = files.flatMap(({ calls }) => calls).filter(({ name }) => seeds.includes(name));
  if (seedings.length > 0 && seedings.every(({ args: [seed] }) => seed && !nodesIn(seed).some(isName))) return true;
  const written = new Set(files.flatMap(({ literals }) => literals.map(({ value }) => String(value))));
  const given = new Given({ ...script, draws: [] }, { ...recording, turns: recording.turns.slice(0, first.turn) });
  return draws.every(
    ({ seed = '' }) => seed === '' || (written.has(seed.replace(/^-/, '')) && !given.hasAllWordsOf(seed)),
  );
}

/** Whether the course's own code has a fixed seed, or leaves the student no place to give one. */
async function isCoursesChoice(source: Source): Promise<boolean> {
  const { seeds = [], fixed = [] } = source.language.syntax?.chance ?? {};
  const provided = await source.provided();
  const calls = [...provided, ...(await source.starter())].flatMap((file) => file.calls);
  const seedings = calls.filter(({ name }) => seeds.includes(name));
  if (seedings.some(({ args: [seed] }) => seed && !calls.some(({ node }) => isInside(node, seed)))) return true;
  const startsProgram = provided.some(({ definitions }) => definitions.some(({ name }) => name === 'main'));
  return seedings.length === 0 && fixed.length > 0 && (startsProgram || calls.some(({ name }) => fixed.includes(name)));
}

/** Whether the reference draws from a fixed seed in any of these cases. */
export async function seedsIn(reference: SharedReference, cases: RunCase[], hidden = false): Promise<boolean> {
  const scripts = cases.flatMap((item) => item.scripts).filter(isScripted);
  const { runner, solution } = scripts.length > 0 ? await reference.open() : {};
  if (!runner || !solution) return false;
  for (const script of scripts)
    if (drawsOf({ script, recording: await play(script, runner, { hidden }) }).some(isSeeded)) return true;
  return false;
}

/** The first case that shows it fails, though it passed with the script's draws. */
export const sameSeed =
  (assignment: Assignment, reference: SharedReference): Variant =>
  (before, background) => {
    const { source } = background;
    const costing = new Set(assignment.steps.filter(({ points }) => points > 0).flatMap(runCases));
    const rank = (item: RunCase): number => (costing.has(item) && item.weight > 0 ? Number(Boolean(item.hidden)) : 2);

    /** Nothing if some run shows that the game can change. A call alone may just have missed the seeding. */
    async function firstShowing(round: Round, own: Source): Promise<{ item: RunCase; run: JudgedRun } | undefined> {
      let first: { item: RunCase; run: JudgedRun } | undefined;
      const cases = round.cases.filter(({ scripts }) => scripts.some(isScripted));
      for (const item of cases.toSorted((a, b) => rank(a) - rank(b))) {
        const { runs, waitsOn } = await before(item, { round });
        for (const run of runs) {
          if (await isAlwaysTheSame(run, own)) first ??= { item, run };
          else if (!waitsOn && drawsOf(run).some((draw) => !run.script.call || isSeeded(draw))) return undefined;
        }
      }
      return first;
    }

    return async (item, way): Promise<Verdict> => {
      const verdict = await before(item, way);
      if (!source || assignment.fixedSeed || !isSound(verdict) || !verdict.runs.flatMap(drawsOf).some(isSeeded))
        return verdict;
      const { item: charged, run } = (await firstShowing(way.round, source)) ?? {};
      if (!run || charged !== item) return verdict;
      if (await isCoursesChoice(source)) return verdict;
      if (assignment.reference && (await seedsIn(reference, [item], way.round.hidden))) return verdict;
      const { seed = '', at } = drawsOf(run)[0] as RecordedDraw;
      const findings = [...run.findings, findingOf({ kind: 'same-seed', seed, at: await placeOf(seed, source, at) })];
      const runs = [...verdict.runs.slice(0, verdict.runs.indexOf(run)), { ...run, findings }];
      return { runs, way: verdict.way };
    };
  };

/** The statement that gives the seed, if only one can be it, and otherwise the draw. */
async function placeOf(seed: string, source: Source, draw: Location | undefined): Promise<Location | undefined> {
  const { seeds = [] } = source.language.syntax?.chance ?? {};
  const [only, another] = (await source.own()).flatMap(({ path, calls }) =>
    calls.flatMap(({ name, args, node }) => (seeds.includes(name) && args[0] ? { file: path, line: node.line } : [])),
  );
  return seed && only && !another ? only : draw;
}
