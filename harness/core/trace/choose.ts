import { blame, type Code } from '../diagnose/locate.js';
import { isSound, lastRun, type Verdict } from '../grade/verdict.js';
import { calleesOf, type RunCase, stdinText } from '../model/assignment.js';
import { isSlip, type JudgedRun } from '../model/finding.js';
import { type Ending, inputText } from '../model/recording.js';
import { groupBy } from '../support/lists.js';

/** Only the instructor sees the trace of a hidden case. */
const most = { shown: 3, hidden: 1 };

type Played = { item: RunCase; verdict: Verdict };

/** The few failures of one round that are worth another run: as in a report, the smallest case to show each mistake. */
export function worthTracing(steps: Played[][], code: Code): Set<RunCase> {
  const failing = steps.map((cases) => cases.filter(({ verdict }) => signOf(verdict, code)));
  const ordered = failing
    .flatMap((cases) => [...groupBy(cases, ({ item }) => calleesOf(item).at(-1)).values()])
    .flatMap((cases) => cases.toSorted((a, b) => sizeOf(lastRun(a.verdict)) - sizeOf(lastRun(b.verdict))));
  const smallest = [...groupBy(ordered, ({ verdict }) => signOf(verdict, code)).values()].flatMap((alike) =>
    alike.slice(0, 1),
  );
  const [first] = failing.flat();
  // Reports that list every case begin with the first.
  const chosen = first?.item.hidden ? smallest.slice(0, most.hidden) : [...smallest.slice(0, most.shown), first];
  return new Set(chosen.flatMap((played) => played?.item ?? []));
}

/** The same for failures that look like one mistake, before any is traced. Absent where a trace would show nothing. */
export function signOf(verdict: Verdict, code: Code): string | undefined {
  if (isSound(verdict)) return undefined;
  const run = lastRun(verdict);
  const finding = run.findings.find((found) => !isSlip(found));
  if (!finding || !ranLines(run.recording.ending)) return undefined;
  const at = blame(finding, run, code);
  return `${finding.kind} ${at?.file}:${at?.line} ${'actual' in finding && finding.actual === null}`;
}

function sizeOf({ script, recording }: JudgedRun): number {
  const typed = script.stdin
    ? stdinText(script)
    : recording.turns.map(({ input }) => input && inputText(input)).join(' ');
  return JSON.stringify([script.call, script.args, script.returns]).length + typed.length;
}

/** Whether the run got as far as what the case is about, and did not only wait there. */
function ranLines(ending: Ending): boolean {
  if (ending.kind === 'crash') return !ending.loading;
  if (ending.kind === 'limit') return ending.limit !== 'idle';
  return !['syntax', 'build', 'missing', 'parameters'].includes(ending.kind);
}
