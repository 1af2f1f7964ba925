import { normalise } from '../compare/text.js';
import { choicesOf } from '../compare/values.js';
import type { Script } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type FailedRun, traits } from '../model/finding.js';
import type { Evidence, Remark } from '../model/result.js';
import { groupBy } from '../support/lists.js';
import { clip, plural, typedWord } from '../support/text.js';
import { drawsGiven } from './draws.js';
import { withSource } from './locate.js';
import { showStatement, showValue, typedIn, type Words } from './wording.js';

const most = { text: 4000, turns: 200, stderr: 1000, filesInFull: 3 };

/** What a reader needs in order to see a failure for themselves. */
export function evidenceOf(failed: FailedRun, words: Words, main: string, files: FileEntry[]): Evidence {
  const { script, recording, finding, earlier } = failed;
  if (traits[finding.kind].scope === 'submission' && finding.kind !== 'build') return {};
  const places = placesOf(failed, files);
  if (finding.kind === 'build') return places.length > 0 ? { places } : { stderr: finding.output };
  const comparison = comparisonOf(failed, words);
  const shown =
    'turn' in finding
      ? recording.turns.slice(0, finding.turn + Number(comparison.subject !== 'output'))
      : recording.turns;
  const codes = script.ignore.filter((what) => what === 'colour' || what === 'clear-screen');
  const dialogue = shown
    .slice(-most.turns)
    .map((turn, index, all) => ({
      printed: turn.printed,
      typed: comparison.subject === 'output' || index < all.length - 1 ? typedIn(turn) : undefined,
    }))
    .filter(({ printed, typed }) => printed || typed !== undefined)
    .map(({ printed, typed }) => ({ printed: clip(normalise(printed, codes), most.text), typed }));
  const before = earlier.map(
    (part) =>
      `an earlier run, which was typed ${part.recording.turns.flatMap((turn) => typedIn(turn) ?? []).join(', ') || 'nothing'}`,
  );
  const stderr = clip(recording.stderr.trim(), most.stderr);
  return {
    action: script.call?.map((statement) => showStatement(statement, words)) ?? [
      [main, ...script.args].map((word) => typedWord(word)).join(' '),
    ],
    given: [...before, ...drawsGiven(failed), ...givenBy(script, words)],
    dialogue,
    ...comparison,
    ...(places.length > 1 && { places }),
    ...(stderr &&
      finding.kind !== 'limit' &&
      finding.kind !== 'stderr' &&
      !(finding.kind === 'crash' && finding.frames.length > 0) && { stderr }),
  };
}

function givenBy(script: Script, words: Words): string[] {
  const describeFile = ([path, text]: [string, Script['files'][string]]): string => {
    if (text instanceof Uint8Array) return `${path} (${plural(text.length, 'byte')})`;
    if (!text) return text === null ? `no file ${path}` : `${path} is empty`;
    return text.length > 60 || Object.keys(script.files).length > most.filesInFull
      ? `${path} (${plural(text.trimEnd().split('\n').length, 'line')})`
      : `${path} holds ${showValue(text, words)}`;
  };
  return [
    ...(script.stdin ? [`the input is ${showValue(script.stdin.map((line) => `${line}\n`).join(''), words)}`] : []),
    ...(script.now === undefined
      ? []
      : [`the clock says ${new Date(script.now).toISOString().slice(0, 19).replace('T', ' ')}`]),
    ...Object.entries(script.variables).map(([name, value]) => `${name} = ${showValue(value, words)}`),
    ...Object.entries(script.files).map(describeFile),
  ];
}

function comparisonOf(
  { finding }: FailedRun,
  words: Words,
): Pick<Evidence, 'subject' | 'file' | 'expected' | 'actual'> {
  const both = (expected: string, actual: string): Pick<Evidence, 'expected' | 'actual'> => {
    const length = expected.length + most.text;
    return { expected, actual: clip(actual, length) };
  };
  switch (finding.kind) {
    case 'output':
      return { subject: 'output', ...both(finding.expected, finding.actual) };
    case 'file':
    case 'stderr':
      return {
        subject: 'file',
        file: 'name' in finding ? finding.name : 'standard error',
        ...both(finding.expected, finding.actual),
      };
    case 'not-shown':
    case 'shown': {
      const { matcher, actual } = finding;
      if ('mended' in finding && finding.mended)
        return { subject: 'output', ...both(clip(finding.mended, most.text), actual) };
      const isBlock = finding.kind === 'not-shown' && typeof matcher === 'string' && matcher.trim().includes('\n');
      return { subject: 'output', ...(isBlock ? both(matcher, actual) : { actual: clip(actual, most.text) }) };
    }
    case 'returned':
    case 'variable':
      if (finding.actual === undefined) return {};
      return {
        subject: 'value',
        ...both(showValue(choicesOf(finding.expected)[0] ?? null, words), showValue(finding.actual, words)),
      };
    default:
      return {};
  }
}

function placesOf({ finding }: FailedRun, files: FileEntry[]): Remark[] {
  if (finding.kind === 'build')
    return [...groupBy(finding.errors, (error) => JSON.stringify(error)).values()]
      .flatMap((alike) => alike.slice(0, 1))
      .map(({ message, at }) => ({ message: clip(message, 300), location: withSource(at, files) }));
  if (finding.kind !== 'crash') return [];
  return finding.frames
    .filter((frame, index, all) => frame.line !== all[index + 1]?.line)
    .slice(-8)
    .map((frame) => ({
      message: `in ${clip(frame.function ?? '<module>', 60).replace('<module>', 'the top level')}`,
      location: withSource(frame, files),
    }));
}
