import { choicesOf } from '../compare/values.js';
import { traits } from '../model/finding.js';
import type { FailedRun, ScriptFacts } from '../model/graded.js';
import type { Language } from '../model/language.js';
import type { Evidence, Remark } from '../model/result.js';
import { groupBy } from '../support/lists.js';
import { clip, plural, typedWord } from '../support/text.js';
import { drawsGiven } from './draws.js';
import { breachesOf } from './rules.js';
import { showStatement, showValue, typedIn, type Words, wordsForResult } from './wording.js';

const most = { text: 4000, turns: 200 };

/** What a reader needs in order to see a failure for themselves. */
export function evidenceOf(failed: FailedRun, language: Language, main: string): Evidence {
  const { script, recording, finding, earlier } = failed;
  const { words } = language;
  if (finding.kind === 'rule') return finding.breaches.length > 1 ? { places: breachesOf(finding, language) } : {};
  const places = placesOf(failed);
  if (finding.kind === 'build') return places.length > 0 ? { places } : { stderr: finding.output };
  if (traits[finding.kind].scope === 'submission') return {};
  const comparison = comparisonOf(failed, wordsForResult(failed, words));
  const shown =
    'turn' in finding
      ? recording.turns.slice(0, finding.turn + Number(comparison.subject !== 'output'))
      : recording.turns;
  const dialogue = shown
    .slice(-most.turns)
    .map((turn, index, all) => ({
      printed: turn.printed,
      typed: comparison.subject === 'output' || index < all.length - 1 ? typedIn(turn) : undefined,
    }))
    .filter(({ printed, typed }) => printed || typed !== undefined)
    .map(({ printed, typed }) => ({ printed: clip(printed, most.text), typed }));
  const before = earlier.map((typed) => `an earlier run, which was typed ${typed.join(', ') || 'nothing'}`);
  const action = script.call?.flatMap((statement) =>
    showStatement(statement, words)
      .split(/;?(?:\n|$)/)
      .filter(Boolean),
  ) ?? [[main, ...script.args].map((word) => typedWord(word)).join(' ')];
  const { stderr, test } = recording;
  const tested = [test?.call?.text ?? test?.statement ?? script.test?.name ?? ''];
  const checked = test?.call && test.statement ? [`the test checks: ${test.statement}`] : [];
  return {
    action: finding.run === undefined ? undefined : script.test ? tested : action,
    called: script.call?.flatMap((statement) => ('callee' in statement ? statement.callee : [])).at(-1),
    given: [...checked, ...before, ...drawsGiven(failed), ...givenBy(script, words)],
    dialogue,
    ...comparison,
    ...(places.length > 1 && { places }),
    ...(stderr &&
      finding.kind !== 'limit' &&
      finding.kind !== 'stderr' &&
      !(finding.kind === 'crash' && finding.frames.length > 0) && { stderr }),
  };
}

function describeInput({ start, isWhole, lines, endsLine }: NonNullable<ScriptFacts['stdin']>, words: Words): string {
  const shown = `${isWhole ? 'is' : `has ${plural(lines, 'line')}, and begins`} ${showValue(start, words)}`;
  return `the input ${shown}${endsLine ? '' : ', with no newline at its end'}`;
}

function givenBy(script: ScriptFacts, words: Words): string[] {
  const describeFile = ([path, file]: [string, ScriptFacts['files'][string]]): string => {
    if (!file) return file === null ? `no file ${path}` : `${path} is empty`;
    if (typeof file === 'string') return `${path} holds ${showValue(file, words)}`;
    return `${path} (${'bytes' in file ? plural(file.bytes, 'byte') : plural(file.lines, 'line')})`;
  };
  return [
    ...(script.stdin ? [describeInput(script.stdin, words)] : []),
    ...(script.now === undefined
      ? []
      : [`the clock says ${new Date(script.now).toISOString().slice(0, 19).replace('T', ' ')}`]),
    ...Object.entries(script.variables).map(([name, value]) => `${name} = ${showValue(value, words)}`),
    ...Object.entries(script.files).map(describeFile),
  ];
}

function comparisonOf(
  { finding, recording }: FailedRun,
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
    case 'test': {
      const { relation, expected, actual } = finding;
      const texts = recording.test?.comparison?.values;
      if (relation !== 'equals' || expected === undefined || actual === undefined) return {};
      return `${texts?.expected}${texts?.actual}`.includes('\n')
        ? { subject: 'value', ...both(`${texts?.expected}`, `${texts?.actual}`) }
        : { subject: 'value', ...both(expected, actual) };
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

function placesOf({ finding }: FailedRun): Remark[] {
  if (finding.kind === 'build')
    return [...groupBy(finding.errors, (error) => JSON.stringify(error)).values()]
      .flatMap((alike) => alike.slice(0, 1))
      .map(({ message, at }) => ({ message: clip(message, 300), location: at }));
  if (finding.kind !== 'crash') return [];
  return finding.frames
    .filter((frame, index, all) => frame.line !== all[index + 1]?.line)
    .slice(-8)
    .map(({ function: name, ...at }) => ({
      message: `in ${clip(name ?? '<module>', 60).replace('<module>', 'the top level')}`,
      location: at.source === undefined ? undefined : at,
    }));
}
