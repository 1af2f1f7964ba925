import { languageOf } from '../../languages/index.js';
import { guardOf } from '../compare/pattern-limit.js';
import type { SharedReference } from '../generate/examples.js';
import type { Example } from '../generate/generate.js';
import { shrink } from '../generate/shrink.js';
import { type Background, judge } from '../judge/judge.js';
import { Messages } from '../judge/slips/messages.js';
import { type Assignment, type RunCase, runCases, type Script, type Step } from '../model/assignment.js';
import { type FileChanges, type FileEntry, overlay } from '../model/file.js';
import { type Finding, isSlip, type JudgedRun } from '../model/finding.js';
import type { Language } from '../model/language.js';
import type { Location } from '../model/location.js';
import type { Runner } from '../model/recording.js';
import type { Submission } from '../model/submission.js';
import { jobFor, play, type Setting } from '../play/play.js';
import { decode } from '../support/decode.js';
import { withSameSeed } from './same-seed.js';
import { withoutTrialCalls } from './trial-calls.js';

/** A program to try cases on. */
export interface Subject extends Pick<Setting, 'mapping' | 'standIns' | 'hidden' | 'guard'> {
  runner: Runner;
  background: ProgramBackground;
}

export interface ProgramBackground extends Background {
  language: Language;
  /** The main file, in a language that runs its top level before a call. */
  loadedFile: FileEntry | undefined;
}

/** A case that was played and judged. */
export interface TriedCase {
  /** They stop at the first that has more than slips. */
  runs: JudgedRun[];
  /** For a generated case that failed: finds the simplest example that does. */
  shrunk?: () => Promise<JudgedRun>;
  /** The functions that the reference stood in for. */
  waitsOn?: string[];
}

export const findingsOf = ({ runs }: TriedCase): Finding[] => runs.flatMap(({ findings }) => findings);
export const isClean = (tried: TriedCase): boolean => findingsOf(tried).length === 0;
/** Whether nothing but wording is wrong. */
export const isSound = (tried: TriedCase): boolean => findingsOf(tried).every(isSlip);

/** Plays and judges scripts in order, each on the files that the one before left. */
export async function tryScripts(scripts: Script[], subject: Subject, hidden = false): Promise<TriedCase> {
  const { runner, background, mapping, standIns, guard = (work) => work() } = subject;
  const runs: JudgedRun[] = [];
  let files: FileChanges = {};
  for (const script of scripts) {
    const setting = { files, collectFiles: script !== scripts.at(-1), hidden, mapping, standIns, guard };
    const runTo = async (loadsTo?: Location): Promise<JudgedRun> => {
      const recording = await play(script, runner, { ...setting, loadsTo });
      const findings = guard(() =>
        judge(script, recording, { ...background, files: overlay(background.files, files) }),
      );
      return { script, recording, findings };
    };
    let run = await runTo();
    if (script.call && background.loadedFile && !run.findings.every(isSlip))
      run = await withoutTrialCalls(run, background.loadedFile, runTo);
    if (script.outcomes && !standIns && run.findings.every(isSlip))
      run =
        (await withSameSeed(run, background, (other) => play(script, runner, { ...setting, mapping: other }))) ?? run;
    runs.push(run);
    if (!run.findings.every(isSlip) || script === scripts.at(-1)) break;
    files = { ...files, ...jobFor(script).files, ...run.recording.files };
  }
  return { runs };
}

/** Tries one case, written or generated. */
export async function tryCase(item: RunCase, given: Subject, reference: SharedReference): Promise<TriedCase> {
  const subject = { ...given, guard: guardOf(given.background, item) };
  if (!item.generate) return tryScripts(item.scripts, subject, item.hidden || subject.hidden);
  const { maker, examples } = await reference.examplesOf(item, item.generate);
  const runOf = async ({ script }: Example): Promise<JudgedRun> =>
    (await tryScripts([script], subject, item.hidden || subject.hidden)).runs[0] as JudgedRun;
  const failing = (run: JudgedRun): JudgedRun | undefined => (run.findings.every(isSlip) ? undefined : run);
  const runs: JudgedRun[] = [];
  // Batches double, so a right program keeps every core busy, and a wrong one is not run much further than needed.
  for (let start = 0; start < examples.length; start = 2 * start + 1) {
    const batch = examples.slice(start, 2 * start + 1);
    for (const [index, run] of (await Promise.all(batch.map(runOf))).entries()) {
      runs.push(run);
      if (failing(run))
        return {
          runs,
          shrunk: () => shrink(maker, batch[index] as Example, run, (example) => runOf(example).then(failing)),
        };
    }
  }
  return { runs };
}

/** What the judge needs to know of a program. A reference module has no submission. */
export function backgroundOf({ programs, steps }: Assignment, submission?: Submission): ProgramBackground {
  const language = languageOf((submission?.program ?? programs[0])?.language ?? '');
  const { numberKinds, extensions, runsTopLevel } = language;
  const files = submission?.files ?? [];
  const isSource = ({ path }: FileEntry): boolean =>
    path === submission?.program.main ||
    (extensions.some((ending) => path.endsWith(ending)) && !path.includes('node_modules/'));
  const messages = (): Messages => {
    const made = messagesOf.get(steps) ?? new Messages(steps.flatMap(runCases).flatMap(({ scripts }) => scripts));
    messagesOf.set(steps, made);
    return made;
  };
  const source = files
    .filter(isSource)
    .map(({ data }) => decode(data).text)
    .join('\n');
  const loadedFile = runsTopLevel ? files.find(({ path }) => path === submission?.program.main) : undefined;
  return { numberKinds: submission ? numberKinds : 1, files, source, messages, language, loadedFile };
}

/** A whole class shares them. */
const messagesOf = new WeakMap<Step[], Messages>();
