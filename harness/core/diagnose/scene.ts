/** One failure, with all that may be used to explain it. Nothing of a hidden case or of the reference's source is here. */
import { numbersIn, valueOfNumber } from '../compare/screen.js';
import { choicesOf } from '../compare/values.js';
import { lastRun, type Verdict } from '../grade/verdict.js';
import type { RunCase } from '../model/assignment.js';
import { type Finding, gravest, type JudgedRun } from '../model/finding.js';
import type { Mishap } from '../model/mishap.js';
import type { Trace } from '../model/trace.js';
import type { Value } from '../model/value.js';
import type { Source } from '../source/source.js';
import { has, isEqual, numberOf } from './evaluate.js';
import type { Code } from './locate.js';
import { type Choice, choicesIn, type Moment, momentsOf, oneLineWalksIn, type Walk, walksIn } from './moments.js';
import type { Outline } from './outline.js';

/** A shown case that was played. */
export interface ShownCase {
  item: RunCase;
  verdict: Verdict;
  simplest?: JudgedRun | undefined;
  trace?: Trace | undefined;
}

/** What is the same for all of one program's failures. */
export interface Setting {
  source: Source;
  code: Code;
  outline: Outline;
  shown: ShownCase[];
}

export interface Scene extends Setting {
  item: RunCase;
  run: JudgedRun;
  finding: Finding;
  trace: Trace | undefined;
  /** The whole run, up to where it went wrong. */
  moments: Moment[];
  /** Of those, the ones since the last output that was right, with their conditions and loops. */
  recent: Moment[];
  choices: Choice[];
  walks: Walk[];
  oneLineWalks: Walk[];
  /** Where it crashed, if the language's error is one that is known. */
  crash?: { moment: Moment; mishap: Mishap } | undefined;
  /** The `return`, or the end of a function, that gave a wrong value. */
  exit?: Moment | undefined;
  /** The value, or the number in the output, that is wrong. */
  wrong?: Contrast | undefined;
}

/** Whether causes must be found with no trace. */
export const isUntraceable = ({ source }: Setting): boolean => !source.language.abilities.includes('trace');

export interface Contrast {
  expected: Value;
  actual: Value;
}

export function sceneOf({ item, verdict, simplest, trace }: ShownCase, setting: Setting): Scene {
  const { outline, source } = setting;
  const run = simplest ?? lastRun(verdict);
  const finding = gravest(run.findings) as Finding;
  const all = momentsOf(trace, outline);
  const turn = 'turn' in finding && !run.script.stdin ? finding.turn : undefined;
  const offset = offsetOf(finding, run);
  const end = all.findIndex(({ printed, reads }) => printed > (offset ?? printed) || reads > (turn ?? reads));
  const moments = end < 0 ? all : all.slice(0, end + 1);
  const recent = moments.filter(({ reads }) => reads >= (turn ?? 0));
  const since = recent[0]?.index ?? 0;
  const wrong = contrastIn(finding);
  const isOfResult = finding.kind === 'returned' || run.recording.suite?.[0]?.outcome?.comparison?.isReturned;
  const result = finding.kind === 'holds' ? finding.actual : isOfResult ? wrong?.actual : undefined;
  return {
    ...{ ...setting, item, run, finding, trace, moments, recent },
    choices: choicesIn(recent, outline),
    walks: walksIn(moments, outline).filter(({ last }) => last.index >= since),
    oneLineWalks: oneLineWalksIn(moments, outline).filter(({ last }) => last.index >= since),
    crash: crashIn(finding, all, setting, source.language.mishaps),
    exit: result === undefined ? undefined : exitIn(all, result, outline),
    wrong,
  };
}

/** Where the output first goes wrong, in all that was printed. */
export function offsetOf(finding: Finding, { script, recording }: JudgedRun): number | undefined {
  if (finding.kind !== 'output') return undefined;
  const earlier = script.stdin ? [] : recording.turns.slice(0, finding.turn);
  return earlier.reduce((sum, { printed }) => sum + printed.length, finding.offset);
}

function crashIn(
  finding: Finding,
  moments: Moment[],
  { outline }: Setting,
  table: Source['language']['mishaps'] = [],
): Scene['crash'] {
  const frame = finding.kind === 'crash' && finding.frames.at(-1);
  if (!frame) return undefined;
  const text = `${finding.error}: ${finding.message}`;
  const [pattern, read] = table.find(([fits]) => fits.test(text)) ?? [];
  const mishap = pattern && read?.(...(pattern.exec(text) ?? []).slice(1));
  // The error is thrown again in each caller, so the run ends with a row of throws.
  const isEnding = ({ kind }: Moment): boolean => kind === 'throw' || kind === 'stop';
  const ending = moments.slice(moments.findLastIndex((moment) => !isEnding(moment)) + 1);
  const thrown = ending.find(({ file, line }) => file === frame.file && line <= frame.line);
  const unseen = { ...frame, kind: 'throw' as const, depth: 0, call: 0, variables: {}, printed: 0, reads: 0 };
  const moment = thrown ?? (momentsOf({ steps: [unseen], counts: {}, turns: [] }, outline)[0] as Moment);
  return mishap && { moment, mishap };
}

function exitIn(moments: Moment[], actual: Value, outline: Outline): Moment | undefined {
  const isExit = ({ kind, value }: Moment): boolean =>
    (kind === 'return' || kind === 'end') && (value?.value === undefined || isEqual(value.value, actual));
  let exit = moments.findLast((moment) => isExit(moment) && moment.depth <= (moments[0]?.depth ?? 0));
  // A `return` that only hands on what a call gave is not where that came from.
  for (let inner = exit && moments[exit.index - 1]; exit && inner; inner = moments[exit.index - 1]) {
    const call = outline.as(outline.on(exit, 'return')[0]?.value, 'call');
    if (!call || call.name !== inner.function || inner.depth <= exit.depth || !isExit(inner)) break;
    exit = inner;
  }
  return exit;
}

export function contrastIn(finding: Finding): Contrast | undefined {
  if ((finding.kind === 'returned' || finding.kind === 'variable') && finding.actual !== undefined) {
    const [expected = null] = choicesOf(finding.expected);
    const near: unknown = has(expected, '$near') && (expected as { $near: number }).$near;
    return { expected: (near === false ? expected : near) as Value, actual: finding.actual };
  }
  if (finding.kind === 'test' && (finding.relation === 'near' || finding.relation === 'equals')) {
    const [expected, actual] = [finding.expected, finding.actual].map((text) => Number(text || Number.NaN));
    return Number.isFinite(expected) && Number.isFinite(actual) ? ({ expected, actual } as Contrast) : undefined;
  }
  return finding.kind === 'output' ? numbersApart(finding.expected, finding.actual) : undefined;
}

/** The number that is wrong, be it the value itself or in a text that was returned. */
export function wrongNumber({ wrong }: Scene): { expected: number; actual: number } | undefined {
  const apart =
    typeof wrong?.expected === 'string' && typeof wrong.actual === 'string'
      ? numbersApart(wrong.expected, wrong.actual)
      : wrong;
  const [expected, actual] = [numberOf(apart?.expected), numberOf(apart?.actual)];
  return expected === undefined || actual === undefined ? undefined : { expected, actual };
}

/** Whether the value that is wrong is nothing. Under `holds`, the right one is not known. */
export const isNothing = ({ finding, wrong }: Scene): boolean =>
  (finding.kind === 'holds' ? finding : wrong)?.actual === null;

/** The statement that printed the language's word for nothing, where the case has no such word. */
export function printerOfNothing({ finding, moments, source }: Scene): Moment | undefined {
  if (finding.kind !== 'output') return undefined;
  const { words } = source.language;
  const isStray = (word?: string): boolean =>
    Boolean(word && finding.actual.includes(word) && !finding.expected.includes(word));
  return isStray(words.null) || isStray(words.undefined) ? moments.at(-1) : undefined;
}

function numbersApart(expectedText: string, actualText: string): Contrast | undefined {
  const [wanted, got] = [expectedText.split('\n'), actualText.split('\n')];
  const line = wanted.findIndex((text, index) => text !== got[index]);
  // A line too many, or too few, is no wrong number.
  if (wanted.length !== got.length && (wanted[line] === got[line + 1] || got[line] === wanted[line + 1]))
    return undefined;
  const [expected = [], actual = []] = [wanted[line], got[line]].map((text = '') =>
    numbersIn(text).map(([number]) => valueOfNumber(number)),
  );
  const at = expected.findIndex((number, index) => number !== actual[index]);
  return at >= 0 && expected.length === actual.length
    ? { expected: expected[at] as number, actual: actual[at] as number }
    : undefined;
}
