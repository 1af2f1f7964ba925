import { onScreen } from '../compare/screen.js';
import { compare, find, findForbidden, normalise } from '../compare/text.js';
import { compareTokens } from '../compare/tokens.js';
import type { Script, Turn } from '../model/assignment.js';
import { type Failure, type Finding, findingOf, isSlip } from '../model/finding.js';
import { type Ending, isFault, type RecordedTurn, type Recording } from '../model/recording.js';
import { type Position, TurnWalk } from '../play/turn-walk.js';
import type { WordingJudge } from './wording.js';

const anyMessage = { pattern: '\\S', means: 'a message' };

/** What is wrong in each turn, and in where the program reads and ends. */
export function judgeDialogue(script: Script, recording: Recording, wording: WordingJudge): Finding[] {
  const { ending } = recording;
  const walk = new TurnWalk(script);
  const findings: Finding[] = [];
  /** The text of the latest turn that needed no message. It ends in the prompt, if there is one. */
  let plain = '';
  let isAstray = false;
  const turns = script.stdin ? [joined(recording.turns)] : recording.turns;
  for (const [turn, recorded] of turns.entries()) {
    const reads = recorded.input !== undefined || ending.kind === 'waiting';
    const position = reads ? walk.atRead(recorded.printed) : walk.atEnd(recorded.printed);
    const expected = script.turns[position.specTurn] as Turn;
    // What follows a mistake of logic is not reported, so it is not searched for slips.
    const text = judgeText(script, position, { turn, printed: recorded.printed, plain }).map((failure) =>
      isAstray && reads ? findingOf(failure) : wording.findingOf(failure, recorded),
    );
    isAstray ||= !text.every(isSlip);
    if (!expected.message && !expected.optional) plain = recorded.printed;
    findings.push(
      ...(reads
        ? [...text, ...judgeRead(script, position, turn)]
        : judgeEnd(script, ending, text, position, turn, walk.isSpent)),
    );
  }
  return findings;
}

/** With `stdin`, it does not matter between which reads the text came. */
export function joined(turns: RecordedTurn[]): RecordedTurn {
  const whole: RecordedTurn = { printed: '', sources: [] };
  for (const { printed, sources } of turns) {
    for (const { offset, at } of sources) whole.sources.push({ offset: offset + whole.printed.length, at });
    whole.printed += printed;
  }
  return whole;
}

function judgeText(
  script: Script,
  { specTurn, text: actual }: Position,
  { turn, printed, plain }: { turn: number; printed: string; plain: string },
): Failure[] {
  const { prints, shows, never, message, type } = script.turns[specTurn] as Turn;
  const { ignore, tokens, ending } = script;
  const where = { turn, specTurn };
  const open = type === undefined && ending === 'any';
  const difference =
    prints &&
    (tokens ? compareTokens(prints.join(''), printed, tokens, ignore, open) : compare(prints, printed, ignore, open));
  if (difference) return [{ kind: 'output', ...where, ...difference }];
  if (!message && shows.length + never.length === 0) return [];
  const isSilent = message && onScreen(normalise(plain, ignore)).trimEnd().endsWith(onScreen(actual).trim());
  const lacking = [...(isSilent ? [anyMessage] : []), ...shows.filter((matcher) => !find(matcher, actual, ignore))];
  return [
    ...lacking.map((matcher): Failure => ({ kind: 'not-shown', ...where, matcher, actual })),
    ...never.flatMap((matcher): Failure[] => {
      const found = findForbidden(matcher, actual, ignore, shows);
      return found === undefined ? [] : [{ kind: 'shown', ...where, matcher, actual, found }];
    }),
  ];
}

function judgeRead({ turns, ending }: Script, { specTurn, text, input }: Position, turn: number): Finding[] {
  const { type } = turns[specTurn] as Turn;
  if (input) return [];
  if (typeof type === 'object' && 'from' in type)
    return [
      findingOf({
        kind: 'not-shown',
        turn,
        specTurn,
        matcher: { pattern: type.from, means: type.means },
        actual: text,
      }),
    ];
  return ending === 'waits' || ending === 'any' ? [] : [findingOf({ kind: 'extra-read', turn })];
}

function judgeEnd(
  script: Script,
  ending: Ending,
  text: Finding[],
  { specTurn }: Position,
  turn: number,
  isSpent: boolean,
): Finding[] {
  const isOver = isSpent && script.ending !== 'waits';
  if (isFault(ending)) {
    // Under `ending: any`, a crash after the last stated text is not judged. But there must be such text.
    const last = script.turns.at(-1);
    const isBeyond =
      script.ending === 'any' && isOver && text.every(isSlip) && Boolean(last?.prints?.length || last?.shows.length);
    return isBeyond ? text : [findingOf(ending)];
  }
  if (isOver) return text;
  const unused = script.turns
    .slice(specTurn)
    .flatMap(({ type, optional }) => (typeof type === 'string' && !optional ? [type] : []));
  // Text that is only missing goes with the read that is missing.
  const wrong = text.filter(
    (finding) => finding.kind === 'shown' || (finding.kind === 'output' && finding.actual !== ''),
  );
  return [...wrong, findingOf({ kind: 'ended-early', turn, unused })];
}
