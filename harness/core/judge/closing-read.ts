/** A read after the case's last line, which only holds the window open. */
import type { Script } from '../model/assignment.js';
import { type Finding, isSlip, type Slip } from '../model/finding.js';
import { isFault, type RecordedTurn, type Recording } from '../model/recording.js';
import { TurnWalk } from '../play/turn-walk.js';

export const lastLineOf = ({ printed }: RecordedTurn): string => {
  const text = printed.trimEnd();
  return text.slice(text.lastIndexOf('\n') + 1).trim();
};

/** Whether the last line that was typed is none of the script's. */
function typedSpareLine(script: Script, { turns }: Recording): boolean {
  const input = turns.at(-2)?.input;
  if (!input || !('line' in input)) return false;
  if (script.stdin) return turns.length - 1 > script.stdin.length;
  const walk = new TurnWalk(script);
  return turns.slice(0, -1).some(({ printed }) => !walk.atRead(printed).input);
}

/** Where the read's prompt may begin: nowhere, in the last line, or at one of the blank lines before that. */
function promptStarts(turn: RecordedTurn): number[] {
  const { printed, sources } = turn;
  const lineStart = printed.trimEnd().lastIndexOf('\n') + 1;
  const textEnd = printed.slice(0, lineStart).trimEnd().length;
  const blanks = [...printed.slice(textEnd, lineStart).matchAll(/\n/g)]
    .slice(0, 4)
    .map(({ index }) => textEnd + index + 1);
  const statements = sources.slice(-2).flatMap(({ offset }) => (offset >= textEnd ? [offset] : []));
  // A line with a number in it says something of its own.
  return [...new Set([printed.length, lineStart, ...blanks, ...statements])].filter(
    (start) => !/\p{N}/u.test(printed.slice(start)),
  );
}

/**
 * The findings of a run that was typed a spare line and then ended in silence, or with only white space, if all else in it is only wording.
 * A read of one key is free. A read of a line, or a prompt that is not expected, is one slip.
 */
export function judgeClosed(
  script: Script,
  recording: Recording,
  judge: (recording: Recording) => Finding[],
): Finding[] | undefined {
  const { turns, ending } = recording;
  if (turns.at(-1)?.printed.trim() || isFault(ending) || ending.kind === 'waiting') return undefined;
  if (!typedSpareLine(script, recording)) return undefined;
  const turn = turns.at(-2) as RecordedTurn;
  const { printed, sources, readAt, readsKey } = turn;
  // Free wording has room for a prompt, and leaving it out could hide what must never be shown.
  const starts = script.turns.at(-1)?.prints ? promptStarts(turn) : [printed.length];
  const [best] = starts
    .map((start) => {
      const last = { printed: printed.slice(0, start), sources };
      return { start, findings: judge({ ...recording, turns: [...turns.slice(0, -2), last] }) };
    })
    .filter(({ findings }) => findings.every(isSlip))
    .sort((a, b) => slipCount(a.findings) - slipCount(b.findings));
  if (!best) return undefined;
  const prompt = printed.slice(best.start).trim();
  if (readsKey && !prompt) return best.findings;
  const slip: Slip = {
    ...{ expected: '', actual: prompt, edit: ['', prompt], offset: best.start },
    // Wherever it stands and whatever it says, it is one mistake.
    ...{ anchors: [['closing read']], key: 'closing read' },
    places: readAt ? [{ file: readAt.file, line: readAt.line }] : [],
  };
  return [...best.findings, { kind: 'extra-read', turn: turns.length - 2, aspect: 'wording', slips: [slip] }];
}

const slipCount = (findings: Finding[]): number => findings.flatMap(({ slips = [] }) => slips).length;
