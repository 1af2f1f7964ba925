/** Makes a trace short enough to step through. */
import type { TraceStep } from '../model/trace.js';

/** A loop with more passes than `whole` keeps only its `first` and its `last`. */
interface Passes {
  whole: number;
  first: number;
  last: number;
}

const tries: Passes[] = [
  { whole: 12, first: 4, last: 3 },
  { whole: 4, first: 2, last: 1 },
];

/** At most `most` of the steps, always with the start and the end. What is left out is in the next step's `gap`. */
export function folded(steps: TraceStep[], most: number): TraceStep[] {
  let kept = steps;
  for (const passes of tries) {
    kept = foldLoops(steps, passes);
    if (kept.length <= most) return kept;
  }
  const [head, tail] = [Math.ceil((2 * most) / 3), kept.length - Math.floor(most / 3)];
  return [...kept.slice(0, head), ...after(kept.slice(head, tail), kept.slice(tail))];
}

/** A loop is known by a line that one call runs again. The first such line is its head. */
function foldLoops(steps: TraceStep[], passes: Passes): TraceStep[] {
  const keys = steps.map(({ kind, call, line }, index) =>
    kind === 'call' || kind === 'end' ? index : `${call} ${line}`,
  );
  const fold = (from: number, to: number): TraceStep[] => {
    const kept: TraceStep[] = [];
    for (let index = from; index < to; ) {
      const heads = [index];
      for (let next = keys.indexOf(keys[index] ?? '', index + 1); next > 0 && next < to; ) {
        heads.push(next);
        next = keys.indexOf(keys[index] ?? '', next + 1);
      }
      const count = heads.length - 1;
      const pass = (at: number, number: number): TraceStep[] => [
        steps[at] as TraceStep,
        ...fold(at + 1, heads[number + 1] ?? at),
      ];
      const between = (first: number, end: number): TraceStep[] =>
        heads.slice(first, end).flatMap((at, number) => pass(at, first + number));
      if (count <= passes.whole) kept.push(...between(0, count + 1));
      else {
        const resume = count - passes.last;
        const dropped = steps.slice(heads[passes.first], heads[resume]);
        kept.push(...between(0, passes.first), ...after(dropped, between(resume, count + 1), resume - passes.first));
      }
      index = (heads.at(-1) as number) + 1;
    }
    return kept;
  };
  return fold(0, steps.length);
}

/** The steps that follow those that were dropped. */
function after(dropped: TraceStep[], [next, ...rest]: TraceStep[], passes?: number): TraceStep[] {
  if (!next) return [];
  const gaps = [...dropped, next].flatMap(({ gap }) => gap ?? []);
  const steps = gaps.reduce((sum, gap) => sum + gap.steps, dropped.length);
  return [{ ...next, gap: { steps, ...(passes && gaps.length === 0 && { passes }) } }, ...rest];
}
