import { guardOf } from '../compare/pattern-limit.js';
import type { RunningProgram } from '../grade/run-cases.js';
import type { Verdict } from '../grade/verdict.js';
import type { RunCase } from '../model/assignment.js';
import type { FileChanges } from '../model/file.js';
import type { JudgedRun } from '../model/finding.js';
import type { Ending, Recording } from '../model/recording.js';
import type { Trace, TraceOrder } from '../model/trace.js';
import { jobFor, play } from '../play/play.js';
import { traceOf } from './steps.js';

/** In lines that run. Counts, unlike times, give the same trace on every machine. */
const most = { first: 1000, last: 200, counted: 200_000, ofHang: 300 };

/**
 * Runs one of a verdict's runs again, in the same way, line by line. `run` may also be a simpler example of a generated
 * case. Gives nothing where the language cannot trace, or no line of the student's ran.
 */
export async function traceCase(
  item: RunCase,
  { runs, way: { round, ...way } }: Verdict,
  run: JudgedRun,
  { runner, background }: RunningProgram,
): Promise<Trace | undefined> {
  if (!background.source?.language.abilities.includes('trace')) return undefined;
  const earlier = item.generate ? [] : runs.slice(0, runs.indexOf(run));
  const files: FileChanges = Object.assign(
    {},
    ...earlier.flatMap(({ script, recording }) => [jobFor(script).files, recording.files]),
  );
  const hidden = item.hidden || round.hidden;
  return traceRun(run.recording.ending, (trace) =>
    play(run.script, runner, { ...way, files, hidden, guard: guardOf(background, item), trace }),
  );
}

/** The trace of a run that ended so. `traced` makes that run again. */
export async function traceRun(
  ending: Ending,
  traced: (order: TraceOrder) => Promise<Recording>,
): Promise<Trace | undefined> {
  if (ending.kind === 'syntax' || ending.kind === 'build') return undefined;
  const start = (first: number, end: number): TraceOrder => ({ first, resume: end, most: end });
  const isEndless = ending.kind === 'limit' && (ending.limit === 'cpu' || ending.limit === 'output');
  let recording = await traced(isEndless ? start(most.ofHang, most.ofHang) : start(most.first, most.counted));
  // Runs repeat, so now that its length is known, a second one can begin to tell again just before the end.
  const { lines = 0, cut } = recording.trace ?? {};
  if (lines > most.first && !cut)
    recording = await traced({ first: most.first, resume: Math.max(most.first, lines - most.last), most: lines + 1 });
  const trace = traceOf(recording);
  return trace?.steps.length ? trace : undefined;
}
