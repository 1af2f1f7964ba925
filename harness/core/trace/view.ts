/** What is stored and shown of a trace. */
import { type FileEntry, textOf } from '../model/file.js';
import type { Exchange, TraceView, ViewStep } from '../model/result.js';
import { type Seen, type Trace, type TraceStep, traceLimits } from '../model/trace.js';
import { ownValue } from '../support/lists.js';
import { clip } from '../support/text.js';
import { folded } from './fold.js';

const most = { steps: 240, bytes: 24_000, source: 20_000, printed: 300, turns: 6, text: 200, start: 60 };
/** Of a long file, only so many lines around each that ran are kept. */
const linesAround = 8;

/** Nothing, if the steps are not in the student's own files: a program can send any. */
export function viewOf(trace: Trace, files: FileEntry[]): TraceView | undefined {
  const own = files.filter(({ path, provided }) => !provided && trace.steps.some(({ file }) => file === path));
  const all = withEndsJoined(trace.steps.filter(({ file }) => own.some(({ path }) => path === file)));
  if (all.length === 0) return undefined;
  for (let room = most.steps; ; room = Math.floor(room / 2)) {
    const kept = folded(all, room);
    const body = stepsOf(kept, trace.turns);
    if (JSON.stringify(body).length <= most.bytes || room < 8)
      return { files: own.map((file) => sourceOf(file, kept)), ...body, ...(trace.cut && { cut: true }) };
  }
}

/** To a reader, a function's last line and its end are one step. */
function withEndsJoined(steps: TraceStep[]): TraceStep[] {
  const isLast = (step: TraceStep | undefined, next: TraceStep | undefined): boolean =>
    step?.kind === 'line' && next?.kind === 'end' && next.call === step.call;
  return steps.flatMap((step, index) => {
    const before = steps[index - 1];
    return isLast(step, steps[index + 1]) ? [] : isLast(before, step) ? { ...step, gap: before?.gap } : step;
  });
}

function sourceOf({ path, data }: FileEntry, steps: TraceStep[]): TraceView['files'][number] {
  const text = textOf(data).replaceAll('\r\n', '\n').trimEnd();
  if (text.length <= most.source) return { path, text };
  const isNear = (index: number): boolean =>
    steps.some(({ file, line }) => file === path && Math.abs(line - 1 - index) <= linesAround);
  const lines = text.split('\n').map((line, index) => (isNear(index) ? clip(line, most.text) : ''));
  return { path, text: lines.join('\n').trimEnd() };
}

function stepsOf(kept: TraceStep[], turns: Exchange[]): Pick<TraceView, 'calls' | 'steps'> {
  const calls: TraceView['calls'] = [];
  const known = new Map<number, { index: number; variables: TraceStep['variables'] }>();
  const steps = kept.map((step, at): ViewStep => {
    const { kind, file, line, depth, variables, value, thrown, gap } = step;
    const before = known.get(step.call) ?? {
      index: calls.push({ file, function: step.function && clip(step.function, most.text), depth }) - 1,
      variables: {},
    };
    known.set(step.call, { index: before.index, variables });
    const was = (name: string): string | undefined => {
      const seen = ownValue(before.variables, name);
      return seen && shown(seen);
    };
    const set = Object.entries(variables).filter(([name, seen]) => shown(seen) !== was(name));
    const unset = Object.keys(before.variables).filter((name) => !Object.hasOwn(variables, name));
    const output = outputBetween(turns, kept[at - 1] ?? { printed: 0, reads: 0 }, step);
    return {
      call: before.index,
      line,
      ...(kind !== 'line' && { kind }),
      ...(set.length > 0 && { set: Object.fromEntries(set.map(([name, seen]) => [name, shown(seen)])) }),
      ...(unset.length > 0 && { unset }),
      ...(output.length > 0 && { output }),
      ...(value && { value: shown(value) }),
      ...(thrown && { value: clip([thrown.error, thrown.message].filter(Boolean).join(': '), most.text) }),
      ...(gap && { gap }),
    };
  });
  return { calls, steps };
}

/** What is too long to show is at least seen to grow. */
const shown = ({ text, length }: Seen): string =>
  length !== undefined && text.length >= traceLimits.text
    ? `${clip(text, most.start)} (length ${length})`
    : clip(text, most.text);

type Progress = Pick<TraceStep, 'printed' | 'reads'>;

/** Its end, if it is long. */
function outputBetween(turns: Exchange[], from: Progress, to: Progress): Exchange[] {
  let start = turns.slice(0, from.reads).reduce((sum, { printed }) => sum + printed.length, 0);
  const all = turns.slice(from.reads, to.reads + 1).flatMap(({ printed: whole, typed }, index) => {
    const text = whole.slice(Math.max(0, from.printed - start), Math.max(0, to.printed - start));
    start += whole.length;
    const printed = text.length > most.printed ? `…${text.slice(-most.printed)}` : text;
    if (from.reads + index < to.reads) return { printed, typed: clip(typed ?? '', most.text) };
    return printed ? { printed } : [];
  });
  return all.length > most.turns ? [{ printed: '…\n' }, ...all.slice(-most.turns)] : all;
}
