/** Turns a run of the solution into the keys of a case. */
import { mostNoise, numberIn, same } from '../../core/compare/values.js';
import { pipedLines, type Script, type Stage, type Template } from '../../core/model/assignment.js';
import { bytesOf, type FileEntry, overlay, sameBytes, textOf } from '../../core/model/file.js';
import type { Statement } from '../../core/model/job.js';
import type { Checked, Recording } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { type Expected, partsOf, type Value } from '../../core/model/value.js';
import { mapValues } from '../../core/spec/records.js';
import { markUp, writeTranscript } from '../../core/spec/template.js';
import { valueData } from '../../core/spec/write.js';
import { clip, oneLine } from '../../core/support/text.js';
import { languageOf } from '../../languages/index.js';
import { refuseIncomparable } from '../verify/incomparable.js';
import { freeTurns } from './free.js';
import type { Observed } from './observe.js';
import { drawnData, drawWarnings, poolsDrawn } from './pools.js';

/** How the author wants a run written down. */
export interface Manner {
  /** What the program draws from, if the author said. */
  items?: string[] | undefined;
  free?: boolean | undefined;
  /** The typed lines become `stdin`. */
  stdin?: boolean | undefined;
}

export type Keys = Record<string, unknown> & { stages?: Record<string, unknown>[] | undefined };

export const isPlainText = (template: Template | undefined): boolean =>
  template?.every((part) => typeof part === 'string') ?? true;
const has = (value: Expected, ...marks: string[]): boolean =>
  (typeof value === 'object' && value !== null && marks.some((mark) => mark in value)) ||
  partsOf(value).some((part) => has(part, ...marks));
export const isPlainValue = (value: Expected | undefined): boolean => !has(value ?? null, '$near', '$oneOf');
export const arePlainFiles = ({ filesAfter }: Script): boolean =>
  Object.values(filesAfter).every((file) => 'text' in file && isPlainText(file.text));

const unlessEmpty = <T extends object>(data: T): T | undefined => (Object.keys(data).length > 0 ? data : undefined);
const markedText = (text: string): string => markUp(text.replaceAll('\r\n', '\n'));
/** With no hook, a crash looks like any other failing status. */
const isUnhooked = (solution: Submission | undefined): boolean =>
  solution !== undefined && languageOf(solution.program.language).abilities.length === 0;

function written(value: Value, what: string): unknown {
  refuseIncomparable(value, `Nothing was recorded: ${what}`);
  return valueData(value);
}

/** A key that is undefined says nothing, or stays as the author wrote it. */
export function observedKeys(run: Script, seen: Observed, solution: Submission | undefined, manner: Manner): Keys {
  const { job, recording } = seen;
  const nameable: FileEntry[] = overlay(
    solution?.files.filter(({ provided }) => provided) ?? [],
    mapValues(run.files, (_, path) => job.files[path] ?? null),
  );
  const pools = run.draws.length > 0 ? [] : poolsDrawn(seen, manner.items, nameable);
  const isSilent = recording.turns.every(({ printed, input }) => !printed && !input);
  const { turns } = recording;
  const isFilter = manner.stdin || run.stdin !== undefined;
  const dialogue = isFilter ? [{ printed: turns.map(({ printed }) => printed).join(''), sources: [] }] : turns;
  const lines = turns.flatMap(({ input }) => (input && 'line' in input ? [input.line] : []));
  const drawn = [...run.draws, ...pools].flatMap(({ items, picks }) => picks.map((index) => items[index] ?? ''));
  return {
    draws: unlessEmpty(pools.map(drawnData)),
    stdin: manner.stdin && !run.stdin ? lines.map((line) => `${line}\n`).join('') : undefined,
    ...(manner.free
      ? { turns: freeTurns(dialogue, { solution, given: [...run.args, ...lines, ...pipedLines(run)], drawn }) }
      : {
          transcript: writeTranscript(
            dialogue.map(({ printed, input }) => ({
              marked: markUp(printed),
              typed: input && 'line' in input ? input.line : input,
            })),
          ),
        }),
    ...endingKeys(run, recording, solution),
    ...valueKeys(run, seen, isSilent),
    filesAfter: filesAfter(run, seen, !run.call && recording.turns.every(({ printed }) => !printed)),
  };
}

function endingKeys(run: Script, { ending, stderr }: Recording, solution: Submission | undefined): Keys {
  const status = ending.kind === 'exited' ? ending.status : undefined;
  const saysExit =
    run.exit === 'nonzero' ? status === 0 : status !== 0 || run.exit !== undefined || isUnhooked(solution);
  const saysWhy = Boolean(status && stderr) && !isUnhooked(solution);
  return {
    ending: ending.kind === 'waiting' ? 'waits' : undefined,
    exit: saysExit ? status : undefined,
    stderr: (run.stderr ? isPlainText(run.stderr) : saysWhy) ? markedText(stderr) : undefined,
  };
}

function valueKeys(run: Script, { recording, raised }: Observed, isSilent: boolean): Keys {
  const { ending, returned, inspected, checks } = recording;
  if (raised) return { raises: raised.error };
  const statements = run.call ?? [];
  const given = new Map(
    statements.flatMap((statement) => ('value' in statement ? [[statement.target, statement.value]] : [])),
  );
  // An object's fields are its author's own business, unless the case asks for them.
  const isNews = (name: string, value: Value): boolean =>
    given.has(name) ? !same(given.get(name) ?? null, value) : value !== null && !has(value, '$object', '$other');
  const changed = Object.entries(inspected).filter(([name, value]) => name in run.after || isNews(name, value));
  const after = afterData(run.after, Object.fromEntries(changed));
  if (run.stages.length > 0) {
    const ends = statements.filter(({ check }) => check);
    return {
      stages: checks.map((checked, index) => stageKeys(run.stages[index] as Stage, ends[index] as Statement, checked)),
      after,
    };
  }
  const [value = null] = returned;
  const saysReturns = value !== null || run.returns !== undefined || (changed.length === 0 && isSilent);
  return {
    returns:
      ending.kind === 'returned' && saysReturns && isPlainValue(run.returns)
        ? written(value, 'the returned value')
        : undefined,
    after,
  };
}

function afterData(expected: Stage['after'], values: Record<string, Value>): object | undefined {
  return Object.values(expected).every(isPlainValue) ? unlessEmpty(mapValues(values, written)) : undefined;
}

function stageKeys(
  stage: Stage,
  last: Statement,
  { value = null, raised, inspected }: Checked,
): Record<string, unknown> {
  const after = afterData(stage.after, inspected);
  if (raised)
    return {
      raises: stage.raises?.message ? { error: raised.error, message: markedText(raised.message) } : raised.error,
      after,
    };
  const saysReturns = stage.returns !== undefined || stage.raises || (value !== null && !last.target);
  return {
    returns: saysReturns && isPlainValue(stage.returns) ? written(value, 'the returned value') : undefined,
    after,
  };
}

/** The files that the case names. A program that prints nothing is there for the files that it writes. */
function filesAfter(run: Script, { job, recording: { files } }: Observed, printsNothing: boolean): object | undefined {
  if (!arePlainFiles(run)) return undefined;
  const named = unlessEmpty(mapValues(run.filesAfter, (_, path) => markedText(textOf(files[path] ?? job.files[path]))));
  if (named || !printsNothing) return named;
  const isText = (data: Uint8Array): boolean =>
    data.length > 0 && !data.includes(0) && sameBytes(bytesOf(textOf(data)), data);
  return unlessEmpty(
    mapValues(files, (data) => (data && isText(data) ? markedText(textOf(data)) : { exists: data !== null })),
  );
}

/** A number so small that it may be all that rounding has left of 0. */
function tinyIn(value: Expected): number[] {
  const number = numberIn(value);
  if (number === undefined) return partsOf(value).flatMap(tinyIn);
  return typeof number === 'number' && number !== 0 && Math.abs(number) < mostNoise ? [number] : [];
}

/** What the author should know before trusting the case. */
export function warningsOn(run: Script, seen: Observed, solution: Submission | undefined, { items }: Manner): string[] {
  const { recording, raised } = seen;
  const { ending, turns, stderr, checks } = recording;
  const status = ending.kind === 'exited' ? ending.status : 0;
  const [last, ...earlier] = turns.toReversed();
  const printsLate =
    last?.printed && earlier.length > 0 && earlier.every(({ printed, input }) => !printed && input && 'line' in input);
  const thrown = [
    raised,
    ...checks.map((checked, index) => (run.stages[index]?.raises || raised ? undefined : checked.raised)),
  ];
  const [tiny] = tinyIn([...recording.returned, ...checks.map(({ value = null }) => value)]);
  return [
    ...(tiny
      ? [`The solution gave ${tiny}, which must be matched to nine digits. If it stands for 0, write 0.0.`]
      : []),
    ...(run.draws.length > 0 ? [] : drawWarnings(seen, items)),
    ...thrown.flatMap((error) =>
      error ? [`The solution threw ${oneLine(error.error)}, so the case expects that of students too.`] : [],
    ),
    ...(isUnhooked(solution) && status !== 0
      ? [
          `The solution ended with status ${status}, so the case expects that of students too. If it died, mend it and record again.${stderr && ` It said: ${oneLine(clip(stderr.trim(), 200))}`}`,
        ]
      : []),
    ...(isUnhooked(solution) && printsLate
      ? [
          'The solution printed nothing until it had read all its lines. If it has prompts, flush its output before each read and record again, or programs that do flush will fail.',
        ]
      : []),
  ];
}
