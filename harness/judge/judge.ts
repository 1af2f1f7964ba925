import { isFault, type Recording } from '../run/recording.js';
import type { Value } from '../run/value.js';
import type { Run } from '../spec/assignment.js';
import type { Failure } from './failure.js';
import { Script } from './script.js';
import { compare } from './text.js';
import { fits, same } from './values.js';

/** The first thing that is wrong in a recording, if any. `textOf` gives a file's text after the run. */
export function judge(run: Run, recording: Recording, textOf: (path: string) => string): Failure | undefined {
  return (
    judgeDialogue(run, recording) ??
    judgeEnding(run, recording) ??
    judgeValues(run, recording) ??
    judgeEffects(run, recording, textOf)
  );
}

function judgeDialogue(run: Run, { turns, ending }: Recording): Failure | undefined {
  const script = new Script(run);
  for (const { printed, typed } of turns) {
    if (typed !== undefined || ending.kind === 'waiting') {
      const outcome = script.atRead(printed);
      if (typeof outcome !== 'string') return outcome;
    } else {
      const failure = script.atEnd(printed);
      const isJudged = failure !== undefined || run.ending !== 'any' || !statesAnything(run);
      return isFault(ending) && isJudged ? ending : failure;
    }
  }
  return undefined;
}

/** A crash after the last stated text is not judged under `ending: any`, but there must be such text. */
function statesAnything({ turns }: Run): boolean {
  const last = turns.at(-1);
  return Boolean(last?.prints?.length || last?.shows.length);
}

function judgeEnding(run: Run, { ending }: Recording): Failure | undefined {
  if (run.ending === 'returns' && ending.kind === 'exited') return { kind: 'exited' };
  const actual = ending.kind === 'exited' ? ending.status : 0;
  return run.exit === undefined || run.exit === actual ? undefined : { kind: 'status', expected: run.exit, actual };
}

function judgeValues(run: Run, { returned, inspected }: Recording): Failure | undefined {
  for (const [name, expected] of Object.entries(run.after)) {
    const actual = Object.hasOwn(inspected, name) ? inspected[name] : undefined;
    if (actual === undefined || !fits(expected, actual)) return { kind: 'variable', name, expected, actual };
  }
  const [actual = null] = returned;
  if (run.returns !== undefined && !fits(run.returns, actual))
    return { kind: 'returned', expected: run.returns, actual };
  if (!run.outcomes) return undefined;
  const lacking = (values: Value[], among: Value[]): Value[] =>
    values.filter((value) => !among.some((other) => same(value, other)));
  const distinct = [...new Map(returned.map((value) => [JSON.stringify(value), value])).values()];
  const [missing, strange] = [lacking(run.outcomes, distinct), lacking(distinct, run.outcomes)];
  return missing.length + strange.length > 0
    ? { kind: 'outcomes', expected: run.outcomes, missing, strange }
    : undefined;
}

function judgeEffects(run: Run, recording: Recording, textOf: (path: string) => string): Failure | undefined {
  for (const [name, expected] of Object.entries(run.calls)) {
    const actual = recording.calls[name] ?? 0;
    if (actual !== expected) return { kind: 'calls', name, expected, actual };
  }
  if (run.closesFiles && recording.openFiles.length > 0) return { kind: 'open-file' };
  for (const [name, template] of Object.entries(run.filesAfter)) {
    const difference = compare(template, textOf(name).replaceAll('\r\n', '\n').replace(/\n$/, ''), run.ignore);
    if (difference) return { kind: 'file', name, expected: difference.expected, actual: difference.actual };
  }
  return undefined;
}
