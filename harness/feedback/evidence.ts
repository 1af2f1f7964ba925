import type { Verdict } from '../judge/failure.js';
import { normalise } from '../judge/text.js';
import { choicesOf } from '../judge/values.js';
import type { Evidence, Remark } from '../result/result.js';
import type { Run } from '../spec/assignment.js';
import type { FileEntry } from '../support/files.js';
import { clip, plural, shellQuote } from '../support/text.js';
import { withSource } from './locate.js';
import { showStatement, showValue, type Words } from './wording.js';

const most = { text: 4000, turns: 200, stderr: 1000, filesInFull: 3 };

/** What a reader needs in order to see a failure for themselves. */
export function evidenceOf(verdict: Verdict, words: Words, main: string, files: FileEntry[]): Evidence {
  const { run, recording, failure, earlier } = verdict;
  if (['empty', 'starter', 'unstarted', 'syntax'].includes(failure.kind)) return {};
  const places = placesOf(verdict, files);
  if (failure.kind === 'build') return places.length > 0 ? { places } : { stderr: failure.output };
  const comparison = comparisonOf(verdict, words);
  const shown = comparison.subject === 'output' ? recording.turns.slice(0, -1) : recording.turns;
  const codes = run.ignore.filter((what) => what === 'colour' || what === 'clear-screen');
  const dialogue = shown
    .slice(-most.turns)
    .filter(({ printed, typed }) => printed || typed !== undefined)
    .map(({ printed, typed }) => ({ printed: clip(normalise(printed, codes), most.text), typed }));
  const before = earlier.map(
    (part) =>
      `an earlier run, which was typed ${part.recording.turns.flatMap(({ typed }) => typed ?? []).join(', ') || 'nothing'}`,
  );
  const stderr = clip(recording.stderr.trim(), most.stderr);
  return {
    action: run.call?.map((statement) => showStatement(statement, words)) ?? [
      [main, ...run.args].map(shellQuote).join(' '),
    ],
    given: [...before, ...givenBy(run, words)],
    dialogue,
    ...comparison,
    ...(places.length > 1 && { places }),
    ...(stderr && failure.kind !== 'limit' && !(failure.kind === 'crash' && failure.frames.length > 0) && { stderr }),
  };
}

function givenBy(run: Run, words: Words): string[] {
  const describeFile = ([path, text]: [string, string | null]): string => {
    if (!text) return text === null ? `no file ${path}` : `${path} is empty`;
    return text.length > 60 || Object.keys(run.files).length > most.filesInFull
      ? `${path} (${plural(text.trimEnd().split('\n').length, 'line')})`
      : `${path} holds ${showValue(text, words)}`;
  };
  const drawn = run.draws.flatMap(({ items, picks }) => picks.map((index) => items[index]));
  return [
    ...(drawn.length > 0 ? [`chance gives ${drawn.join(', ')}`] : []),
    ...Object.entries(run.variables).map(([name, value]) => `${name} = ${showValue(value, words)}`),
    ...Object.entries(run.files).map(describeFile),
  ];
}

function comparisonOf({ failure }: Verdict, words: Words): Pick<Evidence, 'subject' | 'expected' | 'actual'> {
  const both = (expected: string, actual: string): Pick<Evidence, 'expected' | 'actual'> => {
    const length = expected.length + most.text;
    return { expected, actual: clip(actual, length) };
  };
  switch (failure.kind) {
    case 'output':
    case 'file':
      return { subject: failure.kind, ...both(failure.expected, failure.actual) };
    case 'not-shown':
    case 'shown': {
      const { matcher, actual } = failure;
      const isBlock = failure.kind === 'not-shown' && typeof matcher === 'string' && matcher.trim().includes('\n');
      return { subject: 'output', ...(isBlock ? both(matcher, actual) : { actual: clip(actual, most.text) }) };
    }
    case 'returned':
    case 'variable':
      if (failure.actual === undefined) return {};
      return {
        subject: 'value',
        ...both(showValue(choicesOf(failure.expected)[0] ?? null, words), showValue(failure.actual, words)),
      };
    default:
      return {};
  }
}

function placesOf({ failure }: Verdict, files: FileEntry[]): Remark[] {
  if (failure.kind === 'build')
    return failure.errors.map(({ message, at }) => ({ message: clip(message, 300), location: withSource(at, files) }));
  if (failure.kind !== 'crash') return [];
  return failure.frames
    .filter((frame, index, all) => frame.line !== all[index + 1]?.line)
    .slice(-8)
    .map((frame) => ({
      message: `in ${clip(frame.function ?? '<module>', 60).replace('<module>', 'the top level')}`,
      location: withSource(frame, files),
    }));
}
