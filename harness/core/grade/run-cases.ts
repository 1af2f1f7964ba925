import { type Guard, guardOf } from '../compare/pattern-limit.js';
import type { SharedReference } from '../generate/examples.js';
import { judge } from '../judge/judge.js';
import { FixedText } from '../judge/slips/fixed-text.js';
import { type RunCase, type Script, withTypedInput } from '../model/assignment.js';
import { type FileChanges, overlay } from '../model/file.js';
import { type Finding, isSlip, type JudgedRun } from '../model/finding.js';
import type { Location } from '../model/location.js';
import type { Runner } from '../model/recording.js';
import { jobFor, play, type Setting } from '../play/play.js';
import type { ProgramBackground } from './background.js';
import type { Verdict, Way } from './verdict.js';

/** A program that is ready to run cases. */
export interface RunningProgram {
  runner: Runner;
  background: ProgramBackground;
  /** It makes the examples of generated cases. */
  reference?: SharedReference;
  /** Told of each run that reaches the limit on time, as soon as it has. */
  onHang?(item: RunCase, way: Way, at: Location | undefined): void;
}

const noText = new FixedText([]);
const fails = ({ findings }: JudgedRun): boolean => !findings.every(isSlip);

/** Plays and judges scripts in order, each on the files that the one before left. */
async function runScripts(
  scripts: Script[],
  { runner, background }: RunningProgram,
  setting: Setting & { guard: Guard },
): Promise<JudgedRun[]> {
  const runs: JudgedRun[] = [];
  let files: FileChanges = {};
  for (const script of scripts) {
    const isLast = script === scripts.at(-1);
    const recording = await play(script, runner, { ...setting, files, collectFiles: !isLast });
    const known = { ...background, files: overlay(background.files, files) };
    const judged = (fixedText: FixedText): Finding[] =>
      setting.guard(() => judge(script, recording, { ...known, fixedText }));
    let findings = judged(noText);
    // Only text that differs needs the source, which takes a while to parse.
    if (findings.some(({ kind }) => ['output', 'not-shown', 'stderr'].includes(kind)))
      findings = judged(await background.fixedText());
    runs.push({ script, recording, findings });
    if (isLast || runs.some(fails)) break;
    files = { ...files, ...jobFor(script).files, ...recording.files };
  }
  return runs;
}

/** Runs one case once, written or generated. */
export async function runCase(item: RunCase, program: RunningProgram, way: Way): Promise<Verdict> {
  const { round, ...changes } = way;
  const setting = { ...changes, hidden: item.hidden || round.hidden, guard: guardOf(program.background, item) };
  const scripts = way.closingLine === undefined ? item.scripts : item.scripts.map(withTypedInput);
  if (!item.generate || !program.reference) return { runs: await runScripts(scripts, program, setting), way };
  const { examples } = await program.reference.examplesOf(item, item.generate);
  const runs: JudgedRun[] = [];
  // Batches double, so a right program keeps every core busy, and a wrong one is not run much further than needed.
  while (runs.length < examples.length) {
    const batch = examples.slice(runs.length, 2 * runs.length + 1);
    runs.push(...(await Promise.all(batch.map(({ script }) => runScripts([script], program, setting)))).flat());
    const failed = runs.findIndex(fails);
    if (failed >= 0) return { runs: runs.slice(0, failed + 1), way, example: examples[failed] };
  }
  return { runs, way };
}
