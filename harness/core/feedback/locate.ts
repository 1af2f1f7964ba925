import { type FileEntry, textOf } from '../model/file.js';
import type { FailedRun } from '../model/finding.js';
import type { Location } from '../model/location.js';
import { clip } from '../support/text.js';
import { nearName } from './faults.js';

/** The student's statement or function that is to blame, where it is known. */
export function blame({ finding, recording }: FailedRun): Location | undefined {
  const { ending, definition } = recording;
  const turn = recording.turns.at('turn' in finding ? finding.turn : -1);
  const exit = ending.kind === 'exited' ? ending.at : undefined;
  const printedAt = (offset: number): Location | undefined =>
    turn?.sources.findLast((source) => source.offset <= offset)?.at;
  switch (finding.kind) {
    case 'output': {
      const printed = turn?.printed ?? '';
      // Text that is only too short has no wrong statement, unless its last line is unfinished.
      if (finding.offset >= printed.length && (printed === '' || printed.endsWith('\n')))
        return turn?.readAt ?? exit ?? definition;
      return printedAt(Math.min(finding.offset, printed.length - 1)) ?? definition;
    }
    case 'shown':
      return turn?.printed.includes(finding.found) ? printedAt(turn.printed.indexOf(finding.found)) : undefined;
    case 'extra-read':
      return turn?.readAt;
    case 'crash':
      return finding.frames.at(-1);
    case 'build':
      return finding.errors[0]?.at;
    case 'missing':
      return nearName(finding)?.at;
    case 'open-file':
      return recording.openFiles[0]?.at;
    case 'outcomes':
      return recording.draws[0]?.at ?? definition;
    case 'encoding':
      return turn?.sources.at(-1)?.at;
    case 'limit':
      return finding.at ?? (finding.limit === 'output' ? turn?.sources.at(-1)?.at : undefined);
    default:
      return 'at' in finding ? finding.at : (exit ?? definition);
  }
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
