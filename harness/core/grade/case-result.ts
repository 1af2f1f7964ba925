import type { Diagnosis } from '../diagnose/diagnose.js';
import { evidenceFor, explainFinding, explainSlip, type Reader } from '../feedback/explain.js';
import { isSameSlip } from '../judge/slips/slips.js';
import { createScript, type RunCase } from '../model/assignment.js';
import { type FailedRun, type Failure, findingOf, isSlip, type Slip, traitsOf } from '../model/finding.js';
import { createRecording } from '../model/recording.js';
import type { CaseResult, FindingResult } from '../model/result.js';
import type { GradedStep } from './score.js';
import { findingsOf, isClean, isSound, type Verdict } from './verdict.js';

export type CaseBody = Omit<CaseResult, 'name'>;

const mostFindings = 20;

/** Words the results of one program's cases, and gives each distinct slip one number in all of them. */
export class CaseWriter {
  private readonly slipOf = new Map<FindingResult, Slip>();

  constructor(private readonly reader: Reader) {}

  /** A case that was played is filled from its gravest finding. */
  ofTried(item: RunCase, tried: Verdict, { simplest: shrunk, rightFunctions }: Diagnosis): CaseBody {
    const { waitsOn } = tried;
    if (isClean(tried) && !waitsOn) return { status: 'passed' };
    if (isClean(tried) && waitsOn)
      return {
        status: 'carried',
        waitsOn,
        message: `Passes once ${waitsOn.join(' and ')} ${waitsOn.length > 1 ? 'work' : 'works'}.`,
      };
    // Of generated examples with the same slip, the shortest is the easiest to read.
    const runs = shrunk
      ? [shrunk]
      : item.generate && isSound(tried)
        ? tried.runs.toSorted((a, b) => a.recording.turns.length - b.recording.turns.length)
        : tried.runs;
    const all = runs.flatMap((run, index) =>
      run.findings
        .filter(({ consequent }) => !consequent)
        .map((finding): FailedRun => ({ ...run, finding, earlier: item.generate ? [] : runs.slice(0, index) })),
    );
    const grave = all.filter(({ finding }) => !isSlip(finding));
    const [first] = [...grave, ...all] as [FailedRun];
    const reader = { ...this.reader, rightFunctions };
    const findings = [
      ...grave.slice(0, mostFindings).map((failed) => explainFinding(failed, reader)),
      ...this.slipsOf(all),
    ];
    const isComplete =
      findingsOf(tried).every(({ consequent, aspect }) => !consequent && aspect !== 'fault') &&
      (isSound(tried) || (!item.generate && runs.length === item.scripts.length));
    const hint = traitsOf(first.finding).fitsHint && !isSlip(first.finding) ? item.hint : undefined;
    const { message, cause, location } = findings[0] as FindingResult;
    return {
      status: 'failed',
      message,
      cause,
      location,
      evidence: evidenceFor(first, reader),
      hint,
      waitsOn,
      findings,
      ...(isComplete && { complete: true }),
    };
  }

  /** A case that failed without being played. */
  ofFailure(failure: Failure): CaseBody {
    const failed = {
      finding: findingOf(failure),
      script: createScript(),
      recording: createRecording({ kind: 'returned' }),
      earlier: [],
    };
    const finding = explainFinding(failed, this.reader);
    const { message, cause, location } = finding;
    return {
      status: 'failed',
      message,
      cause,
      location,
      evidence: { ...evidenceFor(failed, this.reader), action: undefined },
      findings: [finding],
      ...(finding.aspect === 'logic' && { complete: true }),
    };
  }

  /** Numbers the slips from `first` on, those of visible cases first. */
  numberSlips(results: CaseResult[], first: number): void {
    const distinct: Slip[][] = [];
    for (const { findings = [] } of results.toSorted((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false))) {
      for (const finding of findings) {
        const slip = this.slipOf.get(finding);
        if (!slip || !finding.slip) continue;
        const known = distinct.findIndex((alike) => alike.some((other) => isSameSlip(slip, other)));
        const index = known < 0 ? distinct.push([]) - 1 : known;
        distinct[index]?.push(slip);
        Object.assign(finding.slip, { id: first + index, key: distinct[index]?.[0]?.key });
      }
    }
  }

  private slipsOf(all: FailedRun[]): FindingResult[] {
    const distinct: [Slip, FailedRun][] = [];
    for (const failed of all)
      for (const slip of failed.finding.slips ?? [])
        if (!distinct.some(([other]) => isSameSlip(slip, other))) distinct.push([slip, failed]);
    return distinct.map(([slip, failed]) => {
      const finding = explainSlip(slip, failed, this.reader);
      this.slipOf.set(finding, slip);
      return finding;
    });
  }
}

/** A hint is on what is special in its case, so it does not fit a mistake that a case with no hint shows too. */
export function withFittingHints({ step, cases }: GradedStep): GradedStep {
  const mistakeOf = ({ cause, location }: CaseResult): string => `${cause} ${location?.file}:${location?.line}`;
  const general = new Set(
    cases
      .filter(({ item, result }) => !item.hint && !item.hidden && result.cause)
      .map(({ result }) => mistakeOf(result)),
  );
  return {
    step,
    cases: cases.map(({ item, result }) => ({
      item,
      result:
        result.hint && 'scripts' in item && general.has(mistakeOf(result)) ? { ...result, hint: undefined } : result,
    })),
  };
}
