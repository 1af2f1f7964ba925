import { type Difference, sharedStart } from '../compare/text.js';
import { type FileEntry, textOf } from '../model/file.js';
import type { FailedRun } from '../model/finding.js';
import type { Location, Place, StackFrame } from '../model/location.js';
import type { RecordedTurn } from '../model/recording.js';
import { decode } from '../support/decode.js';
import { clip } from '../support/text.js';
import type { Reader } from './explain.js';
import { nearName } from './faults.js';

/** The student's statement or function that is to blame, where it is known. */
export function blame({ finding, recording }: FailedRun, reader: Reader): Location | undefined {
  const { ending, definition } = recording;
  const turn = recording.turns.at('turn' in finding ? finding.turn : -1);
  const exit = ending.kind === 'exited' ? ending.at : undefined;
  const printedAt = (offset: number): Location | undefined =>
    ownCaller(turn?.sources.findLast((source) => source.offset <= offset)?.at, reader);
  switch (finding.kind) {
    case 'output': {
      const printed = turn?.printed ?? '';
      // Text that is only too short has no wrong statement, unless its last line is unfinished.
      if (finding.offset >= printed.length && (printed === '' || printed.endsWith('\n')))
        return ownCaller(turn?.readAt, reader) ?? exit ?? definition;
      const extra = turn && extraCall(turn, finding);
      return ownCaller(extra, reader) ?? printedAt(Math.min(finding.offset, printed.length - 1)) ?? definition;
    }
    case 'shown':
      return turn?.printed.includes(finding.found) ? printedAt(turn.printed.indexOf(finding.found)) : undefined;
    case 'extra-read':
      return ownCaller(turn?.readAt, reader);
    case 'not-shown':
      return (finding.offset === undefined ? undefined : printedAt(finding.offset)) ?? exit ?? definition;
    case 'raises':
      return finding.raised?.frames.at(-1) ?? definition;
    case 'crash':
      return ownCaller(
        finding.frames.at(-1) && { ...(finding.frames.at(-1) as StackFrame), callers: finding.frames.toReversed() },
        { ...reader, rightFunctions: [] },
      );
    case 'build':
      return finding.errors[0]?.at;
    case 'missing':
      return nearName(finding)?.at;
    case 'open-file':
      return recording.openFiles[0]?.at;
    case 'outcomes':
    case 'same-seed':
      return recording.draws[0]?.at ?? definition;
    case 'encoding':
      return turn?.sources.at(-1)?.at;
    case 'limit':
      return finding.at ?? (finding.limit === 'output' ? turn?.sources.at(-1)?.at : undefined);
    default:
      return 'at' in finding ? finding.at : (exit ?? definition);
  }
}

/** The call behind lines that are too many, if the same statement prints rightly for another caller in this turn. */
function extraCall({ sources }: RecordedTurn, { expected, actual, offset }: Difference): Place | undefined {
  const [same, length] = [sharedStart(expected, actual), actual.length - expected.length];
  if (!actual.slice(same, same + length).includes('\n') || !actual.endsWith(expected.slice(same))) return undefined;
  const first = sources.findLast((source) => source.offset <= offset);
  const [call, ...callers] = first?.at?.callers ?? [];
  const isSame = (a?: Location, b?: Location): boolean => a?.file === b?.file && a?.line === b?.line;
  const isRightElsewhere = sources
    .filter((source) => source.offset < offset || source.offset >= offset + length)
    .some(({ at }) => isSame(at, first?.at) && !isSame(at?.callers?.[0], call));
  return call && isRightElsewhere ? { ...call, callers } : undefined;
}

/** The nearest statement on the way to `place` that is neither given by the course nor in a function that works. */
function ownCaller(place: Place | undefined, { files, starter, rightFunctions = [] }: Reader): Location | undefined {
  const given = linesIn(starter);
  const isOwn = (frame: StackFrame): boolean =>
    !rightFunctions.includes(frame.function ?? '') &&
    !files.some(({ path, provided }) => provided && path === frame.file) &&
    !given.has(withSource(frame, files)?.source ?? '');
  return place && ([place, ...(place.callers ?? [])].find(isOwn) ?? place);
}

/** The location with its line of source; nothing if the submission has no such file. */
export function withSource(at: Location | undefined, files: FileEntry[]): Location | undefined {
  const file = at && files.find(({ path }) => path === at.file);
  if (!at || !file) return undefined;
  return {
    file: at.file,
    line: at.line,
    source: clip(textOf(file.data).split('\n', Math.max(0, at.line))[at.line - 1]?.trim() ?? '', 200),
  };
}

/** Every line of these files, without the space round it. */
export const linesIn = (files: FileEntry[]): Set<string> =>
  new Set(files.flatMap(({ data }) => decode(data).text.split('\n')).map((line) => line.trim()));
