/** What is kept of a case's verdict. */
import type { Diagnosis } from '../diagnose/diagnose.js';
import { blame, type Code, printedAt, withSource } from '../diagnose/locate.js';
import { isSameSlip } from '../judge/slips/slips.js';
import type { RunCase } from '../model/assignment.js';
import { type Failure, type Finding, findingOf, isSlip, type JudgedRun, type Slip } from '../model/finding.js';
import type { GradedCase, GradedFinding } from '../model/graded.js';
import { createRecording } from '../model/recording.js';
import { factsOfFailure, factsOfRun } from './facts.js';
import { findingsOf, isClean, isSound, lastRun, type Verdict } from './verdict.js';

export type CaseBody = Omit<GradedCase, 'name'>;

const mostFindings = 20;

/** The status and the slips, which are all that is scored, owe nothing to the diagnosis. */
export function ofVerdict(item: RunCase, verdict: Verdict, diagnosis: Diagnosis, code: Code): CaseBody {
  const { runs, waitsOn } = verdict;
  if (isClean(verdict)) return waitsOn ? { status: 'carried', waitsOn } : { status: 'passed' };
  const { simplest, rightFunctions, why } = diagnosis;
  const kept: JudgedRun[] = [];
  const keep = ({ finding, run }: Found): GradedFinding => ({
    ...factsOf(finding, code),
    run: kept.includes(run) ? kept.indexOf(run) : kept.push(run) - 1,
  });
  const grave = foundIn(simplest ? [simplest] : runs)
    .filter(({ finding }) => !isSlip(finding))
    .slice(0, mostFindings)
    .map((found, index) => ({
      ...keep(found),
      ...(index === 0 && why && { why }),
      location: withSource(blame(found.finding, found.run, { ...code, rightFunctions }), code.files),
      printedAt: withSource(printedAt(found.finding, found.run), code.files),
    }));
  // Of generated examples with the same slip, the shortest is the easiest to read.
  const ordered = item.generate ? runs.toSorted((a, b) => a.recording.turns.length - b.recording.turns.length) : runs;
  const slips = distinctSlips(foundIn(ordered)).map(([slip, found]) => ({
    ...keep(found),
    aspect: 'wording' as const,
    location: withSource(slip.places[0] ?? found.run.recording.definition, code.files),
    slip: { ...slip, id: 0 },
  }));
  const isComplete =
    findingsOf(verdict).every(({ consequent, aspect }) => !consequent && aspect !== 'fault') &&
    (isSound(verdict) || (!item.generate && runs.length === item.scripts.length));
  const { status, credit: partial } = lastRun(verdict).recording.suite?.[0]?.outcome ?? {};
  return {
    status: 'failed',
    ...(status !== 'skipped' && partial && { partial }),
    waitsOn,
    findings: [...grave, ...slips],
    runs: kept.map((run) => factsOfRun(run, item.generate ? [] : runs.slice(0, runs.indexOf(run)), code.files)),
    ...(isComplete && { complete: true }),
  };
}

/** A case that failed without being played. */
export function ofFailure(failure: Failure, code: Code): CaseBody {
  const finding = findingOf(failure);
  const location = withSource(blame(finding, { recording: createRecording({ kind: 'returned' }) }, code), code.files);
  return {
    status: 'failed',
    findings: [{ ...factsOf(finding, code), location }],
    ...(finding.aspect === 'logic' && { complete: true }),
  };
}

/** Gives each distinct slip one number from `first` on, and one key. Those of shown cases come first. */
export function numberSlips(cases: GradedCase[], first: number): void {
  const distinct: Slip[][] = [];
  // A slip is best known by a text that is otherwise right.
  const ranked = cases.flatMap(({ hidden, findings = [] }) =>
    findings.flatMap(({ slip, reworded }) => (slip ? { slip, rank: (hidden ? 2 : 0) + (reworded ? 1 : 0) } : [])),
  );
  for (const { slip } of ranked.sort((a, b) => a.rank - b.rank)) {
    const known = distinct.findIndex((alike) => alike.some((other) => isSameSlip(slip, other)));
    const index = known < 0 ? distinct.push([]) - 1 : known;
    distinct[index]?.push(slip);
    Object.assign(slip, { id: first + index, key: distinct[index]?.[0]?.key });
  }
}

interface Found {
  finding: Finding;
  run: JudgedRun;
}

const foundIn = (runs: JudgedRun[]): Found[] =>
  runs.flatMap((run) => run.findings.filter(({ consequent }) => !consequent).map((finding) => ({ finding, run })));

function distinctSlips(all: Found[]): [Slip, Found][] {
  const distinct: [Slip, Found][] = [];
  for (const found of all.toSorted((a, b) => Number(isSlip(b.finding)) - Number(isSlip(a.finding))))
    for (const slip of found.finding.slips ?? found.finding.beside?.slips ?? [])
      if (!distinct.some(([other]) => isSameSlip(slip, other))) distinct.push([slip, found]);
  return distinct;
}

function factsOf(
  { slips: _slips, consequent: _consequent, beside, aspect, spoiledAt, ...failure }: Finding,
  { files }: Code,
): GradedFinding {
  return {
    ...factsOfFailure(failure, files),
    aspect,
    spoiledAt: withSource(spoiledAt, files),
    ...(beside && { reworded: beside.reworded }),
  };
}
