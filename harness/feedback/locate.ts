import type { Verdict } from '../judge/failure.js';
import type { FileEntry } from '../support/files.js';
import type { Location } from '../support/location.js';
import { clip } from '../support/text.js';
import { nearName } from './faults.js';

/** The student's statement or function that is to blame, where it is known. */
export function blame({ failure, recording }: Verdict): Location | undefined {
  const { ending, definition } = recording;
  const turn = recording.turns.at(-1);
  const exit = ending.kind === 'exited' ? ending.at : undefined;
  const printedAt = (offset: number): Location | undefined =>
    turn?.sources.findLast((source) => source.offset <= offset)?.at;
  switch (failure.kind) {
    case 'output': {
      const printed = turn?.printed ?? '';
      // Text that is only too short has no wrong statement, unless its last line is unfinished.
      if (failure.offset >= printed.length && (printed === '' || printed.endsWith('\n')))
        return turn?.readAt ?? exit ?? definition;
      return printedAt(Math.min(failure.offset, printed.length - 1)) ?? definition;
    }
    case 'shown':
      return turn?.printed.includes(failure.found) ? printedAt(turn.printed.indexOf(failure.found)) : undefined;
    case 'extra-read':
      return turn?.readAt;
    case 'crash':
      return failure.frames.at(-1);
    case 'build':
      return failure.errors[0]?.at;
    case 'missing':
      return nearName(failure)?.at;
    case 'open-file':
      return recording.openFiles[0]?.at;
    case 'outcomes':
      return recording.draws[0]?.at ?? definition;
    case 'encoding':
      return turn?.sources.at(-1)?.at;
    case 'limit':
      return failure.at ?? (failure.limit === 'output' ? turn?.sources.at(-1)?.at : undefined);
    default:
      return 'at' in failure ? failure.at : (exit ?? definition);
  }
}

/** The location with its line of source; nothing if the submission has no such file. */
export function withSource(at: Location | undefined, files: FileEntry[]): Location | undefined {
  const file = at && files.find(({ path }) => path === at.file);
  if (!at || !file) return undefined;
  return {
    file: at.file,
    line: at.line,
    source: clip(file.data.toString().split('\n', Math.max(0, at.line))[at.line - 1]?.trim() ?? '', 200),
  };
}
