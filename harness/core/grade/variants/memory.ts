/** In a graded run, unset memory is zero and nothing guards an array. A checked run shows what that hides. */
import type { RunCase } from '../../model/assignment.js';
import { type Finding, findingOf, isSlip, type JudgedRun } from '../../model/finding.js';
import { keyOfError, type MemoryError, uncheckedCodes } from '../../model/memory.js';
import type { Note } from '../../model/recording.js';
import type { Round, Try, Verdict, Way } from '../verdict.js';
import type { Variant } from './variant.js';

/** A verdict, and what the check of each of its runs found. */
interface Examined {
  verdict: Verdict;
  errors: MemoryError[][];
  /** Why a run could not be checked. */
  notes: Note[];
}

/** `plain` runs a case with no variant, so that the checked run is the graded one over again. */
export const memoryChecks =
  (plain: Try): Variant =>
  (before, { memory }) => {
    if (!memory) return before;
    const { policy, pointless } = memory;
    const costs = ({ problem }: MemoryError): boolean =>
      policy === 'leaks' || (policy === 'errors' && problem !== 'leak');
    const known = new WeakMap<Verdict, Promise<Examined>>();
    const examined = async (item: RunCase, way: Way): Promise<Examined> => {
      const verdict = await before(item, way);
      const result = known.get(verdict) ?? examine(item, verdict, plain);
      known.set(verdict, result);
      return result;
    };

    /** The errors that an earlier case shows. One that is worth nothing spares no case that has points. */
    const shownBefore = async (item: RunCase, round: Round): Promise<Set<string>> => {
      const ordered = round.cases.toSorted((a, b) => Number(Boolean(a.hidden)) - Number(Boolean(b.hidden)));
      const earlier = ordered
        .slice(0, ordered.includes(item) ? ordered.indexOf(item) : undefined)
        .filter((other) => pointless.has(item) || !pointless.has(other));
      const all = await Promise.all(earlier.map((other) => examined(other, { round })));
      return new Set(all.flatMap(({ errors }) => errors.flat().map(keyOfError)));
    };

    return async (item, way) => {
      const { verdict, errors, notes } = await examined(item, way);
      if (errors.flat().length + notes.length === 0) return verdict;
      const shown = errors.flat().some(costs) ? await shownBefore(item, way.round) : new Set<string>();
      const runs = verdict.runs.map((run, index): JudgedRun => {
        const found = errors[index] ?? [];
        const fresh = found.filter((error) => costs(error) && !shown.has(keyOfError(error)));
        for (const error of fresh) shown.add(keyOfError(error));
        const advice = found.filter((error) => !costs(error)).map(noteOf);
        const recording = { ...run.recording, notes: [...run.recording.notes, ...notes, ...advice] };
        return { ...run, recording, findings: withErrors(run.findings, found, fresh) };
      });
      return { ...verdict, runs };
    };
  };

/** `fresh` are those of the run's errors that cost their case. In a run that fails anyway, the others may be the cause. */
function withErrors(findings: Finding[], errors: MemoryError[], fresh: MemoryError[]): Finding[] {
  const others = findings.every(isSlip)
    ? []
    : errors.filter((error) => error.problem !== 'leak' && !fresh.includes(error));
  const first = findings.some(({ aspect }) => aspect === 'fault') ? [...fresh, ...others] : fresh;
  const following = others.filter((error) => !first.includes(error));
  const isExplained = ({ kind }: Finding): boolean => kind === 'crash' && first.length > 0;
  return [
    ...first.map(findingOf),
    ...findings.map((finding): Finding => (isExplained(finding) ? { ...finding, consequent: true } : finding)),
    ...following.map(findingOf),
  ];
}

const noteOf = (memory: MemoryError): Note => ({ code: keyOfError(memory), at: memory.at, memory });

const hasRun = ({ recording: { ending, notes } }: JudgedRun): boolean =>
  !['build', 'missing', 'parameters'].includes(ending.kind) &&
  !notes.some(({ code }) => code === uncheckedCodes.machine);

async function examine(item: RunCase, verdict: Verdict, plain: Try): Promise<Examined> {
  if (!verdict.runs.every(hasRun)) return { verdict, errors: [], notes: [] };
  const { mapping } = verdict.way;
  const { runs } = await plain(item, {
    ...verdict.way,
    mapping: (job) => ({ ...(mapping?.(job) ?? job), checked: true }),
  });
  const pairs = verdict.runs
    .slice(0, runs.length)
    .map((graded, index) => ({ graded, checked: runs[index] as JudgedRun }));
  const errors = pairs.map(({ graded, checked }) =>
    checked.recording.notes
      .flatMap(({ memory }) => memory ?? [])
      .filter(({ problem }) => problem !== 'unset' || behaviourOf(graded) !== behaviourOf(checked)),
  );
  const notes = pairs.flatMap(({ graded, checked }, index) =>
    errors[index]?.length ? [] : obstacleTo(graded, checked).map((code) => ({ code })),
  );
  return { verdict, errors, notes };
}

function obstacleTo(graded: JudgedRun, checked: JudgedRun): string[] {
  const { ending } = checked.recording;
  if (!hasRun(checked)) return [uncheckedCodes.build];
  const isCutShort = ending.kind !== graded.recording.ending.kind && ['limit', 'crash'].includes(ending.kind);
  return isCutShort ? [uncheckedCodes.size] : [];
}

/** All that a run did which a case can see. */
function behaviourOf({ recording, findings }: JudgedRun): string {
  const { turns, ending, returned, checks, inspected, files } = recording;
  return JSON.stringify([
    turns.map(({ printed }) => printed),
    [ending.kind, 'error' in ending && [ending.error, ending.message]],
    findings.map(({ kind }) => kind),
    checks.map((check) => [check.value, check.raised?.error, check.inspected]),
    [returned, inspected, files],
  ]);
}
