/** From what a hook said before each line to what each line did. */
import { inputText, type Recording } from '../model/recording.js';
import type { RecordedTrace, StepKind, Trace, TraceStep } from '../model/trace.js';

type Event = RecordedTrace['events'][number];

/** One call of a function, or a file's top level. */
interface Call {
  variables: TraceStep['variables'];
  /** The line that has begun and is not over. */
  running?: Event | undefined;
}

export function traceOf({ trace, turns, ending }: Recording): Trace | undefined {
  if (!trace) return undefined;
  const steps: TraceStep[] = [];
  const calls = new Map<number, Call>();
  let skipped = 0;
  const add = (kind: StepKind, at: Event, { printed, reads }: Pick<Event, 'printed' | 'reads'>, more = {}): void => {
    const { file, line, depth, call } = at;
    const { variables } = calls.get(call) as Call;
    const place = { file, line, ...(at.function !== undefined && { function: at.function }), depth, call };
    steps.push({ kind, ...place, variables, printed, reads, ...more, ...(skipped > 0 && { gap: { steps: skipped } }) });
    skipped = 0;
  };
  /** Whatever was running went on unseen. */
  const forgetRunning = (): void => {
    for (const call of calls.values()) call.running = undefined;
  };

  for (const next of trace.events) {
    if (next.skipped) forgetRunning();
    skipped += next.skipped ?? 0;
    const { event, value, thrown } = next;
    const call = calls.get(next.call) ?? { variables: {} };
    const { running } = call;
    calls.set(next.call, { variables: changed(call.variables, next), running: event === 'line' ? next : undefined });
    if (event === 'return' || event === 'throw') add(event, running ?? next, next, value ? { value } : { thrown });
    else if (running) add('line', running, next);
    if (event === 'call' || event === 'end') add(event, running ?? next, next, value && { value });
  }

  const told = trace.events.reduce((sum, { event, skipped = 0 }) => sum + skipped + +(event === 'line'), 0);
  const cut = trace.cut || told < trace.lines || (ending.kind === 'limit' && ending.limit === 'cpu');
  const last = trace.events.at(-1);
  const printed = turns.reduce((sum, turn) => sum + turn.printed.length, 0);
  const stopped = [...calls.values()].flatMap(({ running }) => running ?? []).sort((a, b) => a.depth - b.depth);
  const innermost = last?.event === 'line' ? last : stopped.at(-1);
  if (innermost && !cut) add('stop', innermost, { printed, reads: turns.length - 1 });
  return {
    steps,
    counts: trace.counts,
    turns: turns.map(({ printed, input }) => ({ printed, ...(input && { typed: inputText(input) }) })),
    ...(cut && { cut: true }),
  };
}

function changed(variables: Call['variables'], { set, unset }: Event): Call['variables'] {
  if (!set && !unset) return variables;
  return Object.fromEntries(Object.entries({ ...variables, ...set }).filter(([name]) => !unset?.includes(name)));
}

/** The lines that were typed while this step's own line ran. */
export function readBy({ steps, turns }: Trace, index: number): string[] {
  const from = steps[index]?.gap ? steps[index].reads : (steps[index - 1]?.reads ?? 0);
  return turns.slice(from, steps[index]?.reads).flatMap(({ typed }) => typed ?? []);
}
