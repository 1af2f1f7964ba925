/**
 * A program that waits once more when it should end is typed one more line. If it then ends in silence whatever that
 * line is, the read only held its window open. One that asks to play again goes on for some answer.
 */
import { lastLineOf } from '../../judge/closing-read.js';
import { wordsOf } from '../../judge/slips/tokens.js';
import { withTypedInput } from '../../model/assignment.js';
import { type Finding, isSlip, type JudgedRun } from '../../model/finding.js';
import type { RecordedTurn } from '../../model/recording.js';
import type { ProgramBackground } from '../background.js';
import { isSound, lastRun } from '../verdict.js';
import type { Variant } from './variant.js';

const most = { answers: 20, letters: 8, pipedBytes: 2 ** 16 };

/** The turn that ends in a read beyond the case's lines, unless the program has asked the same before. */
function closingTurn({ script, recording: { turns }, findings }: JudgedRun): RecordedTurn | undefined {
  const grave = findings.filter((finding) => !isSlip(finding));
  const metEnd =
    Array.isArray(script.stdin) && turns.length === script.stdin.length + 2 && !turns.at(-1)?.printed.trim();
  const waits =
    grave.some(({ kind }) => kind === 'extra-read') &&
    grave.every((finding) => !('turn' in finding) || finding.turn === turns.length - 1);
  if (metEnd ? grave.length === 0 : !waits) return undefined;
  const [last, ...earlier] = turns.slice(0, metEnd ? -1 : undefined).reverse() as [RecordedTurn, ...RecordedTurn[]];
  const isAskedAgain = (turn: RecordedTurn): boolean =>
    (lastLineOf(last) !== '' && lastLineOf(turn) === lastLineOf(last)) ||
    (last.readAt !== undefined && JSON.stringify(turn.readAt) === JSON.stringify(last.readAt));
  return earlier.some(isAskedAgain) ? undefined : last;
}

const printedIn = ({ recording }: JudgedRun): string => recording.turns.map(({ printed }) => printed).join('');

/** The reads of piped input are not recorded. A closing one shows only as a crash, or as its prompt at the end. */
function mayHideRead({ script, findings }: JudgedRun): boolean {
  const lineCount = (text: string): number => text.trim().split(/\n\s*/).length;
  const mayBeOfRead = (finding: Finding): boolean =>
    finding.kind === 'crash' ||
    (finding.kind === 'output' && finding.actual.startsWith(finding.expected.trimEnd())) ||
    (finding.kind === 'output' && lineCount(finding.actual) === lineCount(finding.expected) + 1);
  const isShort = script.stdin instanceof Uint8Array && script.stdin.length <= most.pipedBytes;
  return isShort && findings.some((finding) => !isSlip(finding) && mayBeOfRead(finding));
}

/** What the program may be waiting to hear: its short texts, those nearest to the read first, and the prompt's words. */
async function answersTo(turn: RecordedTurn, { source }: ProgramBackground): Promise<string[]> {
  const distance = ({ line }: { line: number }): number => Math.abs(line - (turn.readAt?.line ?? 0));
  const texts = ((await source?.own()) ?? [])
    .flatMap(({ literals }) => literals)
    .sort((a, b) => distance(a) - distance(b))
    .flatMap(({ value }) => (typeof value === 'string' && /^[\p{L}\p{N}]+$/u.test(value) ? [value] : []));
  const offered = wordsOf(lastLineOf(turn)).filter((word) => word.length <= 3 && !/\p{N}/u.test(word));
  const answers = ['y', '1', ...offered, ...texts.filter(({ length }) => length <= most.letters)];
  return [...new Set(answers)].slice(0, most.answers);
}

export const closingRead: Variant = (before, background) => {
  const ignored = new Map<string, Promise<boolean>>();
  return async (item, way) => {
    const verdict = await before(item, way);
    if (way.closingLine !== undefined) return verdict;
    let failed = lastRun(verdict);
    if (mayHideRead(failed)) {
      const typed = lastRun(await before({ ...item, scripts: item.scripts.map(withTypedInput) }, way));
      // Otherwise the very bytes matter, and the typed run tells nothing.
      if (printedIn(typed) === printedIn(failed)) failed = typed;
    }
    const turn = closingTurn(failed);
    if (!turn) return verdict;
    const closed = await before(item, { ...way, closingLine: '' });
    if (!closed.runs[verdict.runs.length - 1]?.findings.every(isSlip)) return verdict;
    const scripts = item.generate ? [failed.script] : verdict.runs.map(({ script }) => script);
    const ignoresAnswer = async (): Promise<boolean> => {
      for (const closingLine of await answersTo(turn, background))
        if (!isSound(await before({ ...item, generate: undefined, scripts }, { ...way, closingLine }))) return false;
      return true;
    };
    // The answers are tried once for each statement that reads, and not again for every case.
    const key = JSON.stringify(turn.readAt ?? lastLineOf(turn));
    if (!ignored.has(key)) ignored.set(key, ignoresAnswer());
    return (await ignored.get(key)) ? closed : verdict;
  };
};
