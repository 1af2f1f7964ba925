/**
 * What a finding is known by. Stored waivers hold these digests, so what goes into one must not change. It is never
 * a place in the source, a name that the student chose, the text of an error or a sentence of ours.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { bytesOf } from '../model/file.js';
import { traitsOf } from '../model/finding.js';
import type { GradedFinding, RunFacts } from '../model/graded.js';

/** Beyond so many wrong lines, a text is wrong as a whole. */
const mostLines = 5;

/** The fields of a failure that say what it is. */
const telling = [
  'name',
  'main',
  'problem',
  'error',
  'limit',
  'accepts',
  'exists',
  'expected',
  'actual',
  'value',
  'missing',
  'strange',
];

function inOrder(_key: string, value: unknown): unknown {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export const signOf = (...data: unknown[]): string =>
  bytesToHex(sha256(bytesOf(JSON.stringify(data, inOrder)))).slice(0, 10);

type LinePair = [expected: string, actual: string];

/** Each line that differs, or else the whole stretch that does. */
export function differingLines({ expected, actual }: { expected: string; actual: string }): LinePair[] {
  const [wanted, got] = [expected.split('\n'), actual.split('\n')];
  const pairs = wanted.flatMap((line, index): LinePair[] => (line === got[index] ? [] : [[line, got[index] ?? '']]));
  if (wanted.length === got.length && pairs.length <= mostLines) return pairs;
  const shortest = Math.min(wanted.length, got.length);
  let [start, end] = [0, 0];
  while (start < shortest && wanted[start] === got[start]) start++;
  while (start + end < shortest && wanted.at(-1 - end) === got.at(-1 - end)) end++;
  const stretch = (lines: string[]): string =>
    lines
      .slice(start, lines.length - end)
      .map((line) => `${line}\n`)
      .join('');
  return [[stretch(wanted), stretch(got)]];
}

type OfText = Extract<GradedFinding, { kind: 'output' | 'stderr' | 'file' }>;

const isOfText = (finding: GradedFinding): finding is OfText =>
  finding.kind === 'output' || finding.kind === 'stderr' || (finding.kind === 'file' && finding.exists);

const signOfLine = (finding: OfText, pair: LinePair): string =>
  signOf(finding.kind, 'name' in finding ? finding.name : '', pair);

/** What the program was given, up to the finding. */
export function givenIn({ script, recording }: RunFacts, finding: GradedFinding): unknown {
  if (script.test) return [script.test.id, script.test.name];
  const typed = recording.turns
    .slice(0, 'turn' in finding ? finding.turn : undefined)
    .flatMap(({ input }) => input ?? []);
  const call = script.call?.map(({ check: _, ...statement }) => statement);
  return [call, script.args, script.stdin?.start ?? typed];
}

function dataOf(finding: GradedFinding): unknown {
  switch (finding.kind) {
    case 'not-shown':
    case 'shown': {
      // The text round a matcher is the student's to word.
      const { matcher } = finding;
      return typeof matcher === 'object' && 'pattern' in matcher ? { pattern: matcher.pattern } : matcher;
    }
    case 'raises':
      return [finding.expected, finding.raised?.error, finding.message];
    case 'draw':
      return [finding.count, finding.least, finding.range, finding.low];
    default:
      return Object.fromEntries(Object.entries(finding).filter(([key]) => telling.includes(key)));
  }
}

/** One sign, or for a wrong text one for each wrong line. The slips in that text are no part of them. */
export function signsOf(finding: GradedFinding, run: RunFacts | undefined): string[] {
  if (finding.slip) return [signOf('slip', finding.slip.key)];
  if (isOfText(finding)) {
    const lines = differingLines({ expected: finding.expected, actual: finding.reworded ?? finding.actual });
    if (lines.length > 0) return lines.map((pair) => signOfLine(finding, pair));
  }
  const isOfCase = run && traitsOf(finding).scope === 'case';
  return [signOf(finding.kind, dataOf(finding), isOfCase ? givenIn(run, finding) : null)];
}

/** A finding of several wrong lines, as it would be if only those with these signs were wrong. */
export function narrowedTo(signs: string[], finding: GradedFinding): GradedFinding {
  if (!isOfText(finding)) return finding;
  const wanted = finding.expected.split('\n');
  const mend = (line: string, index: number): string =>
    signs.includes(signOfLine(finding, [wanted[index] ?? '', line])) ? line : (wanted[index] ?? '');
  const actual = (finding.reworded ?? finding.actual).split('\n').map(mend).join('\n');
  return differingLines(finding).length > 1 && actual !== finding.expected ? { ...finding, actual } : finding;
}
