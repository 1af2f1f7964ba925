import { type Difference, sharedStart } from '../compare/text.js';
import { joined } from '../judge/dialogue.js';
import type { Script } from '../model/assignment.js';
import { type FileEntry, textOf } from '../model/file.js';
import type { Finding } from '../model/finding.js';
import type { Location, Place, StackFrame } from '../model/location.js';
import type { Fault, RecordedTurn, Recording } from '../model/recording.js';
import type { StarterLines } from '../source/work.js';
import { cellOf } from '../submission/notebook.js';
import { nearest } from '../support/suggest.js';
import { clip } from '../support/text.js';

/** A program's files, and what is known of which parts are not to blame. */
export interface Code {
  files: FileEntry[];
  starterLines?: StarterLines | undefined;
  rightFunctions?: string[] | undefined;
}

type Run = { script?: Script; recording: Recording };

/** The turn that a finding is about. Where the input was piped, there is only one. */
export const turnOf = (finding: Finding, { script, recording: { turns } }: Run): RecordedTurn | undefined =>
  'turn' in finding ? (script?.stdin ? joined(turns) : turns[finding.turn]) : turns.at(-1);

/** The statement that printed the text which a finding is about, or else the first that printed in a call's last turn. */
export function printedAt(finding: Finding, run: Run): Place | undefined {
  const { printed = '', sources = [] } = turnOf(finding, run) ?? {};
  if (finding.kind === 'returned') return sources[0]?.at;
  const offset =
    finding.kind === 'output' ? finding.offset : finding.kind === 'shown' ? printed.indexOf(finding.found) : -1;
  return offset < printed.length ? sources.findLast((source) => source.offset <= offset)?.at : undefined;
}

/** The student's statement or function that is to blame, where it is known. */
export function blame(finding: Finding, run: Run, code: Code): Location | undefined {
  const { recording } = run;
  const { ending } = recording;
  const { definition } = ('stage' in finding && recording.checks[finding.stage ?? -1]) || recording;
  const turn = turnOf(finding, run);
  const exit = ending.kind === 'exited' ? ending.at : undefined;
  const printerOf = (offset: number): Location | undefined =>
    ownCaller(turn?.sources.findLast((source) => source.offset <= offset)?.at, code);
  switch (finding.kind) {
    case 'output': {
      const printed = turn?.printed ?? '';
      // Text that is only too short has no wrong statement, unless its last line is unfinished.
      if (finding.offset >= printed.length && (printed === '' || printed.endsWith('\n')))
        return ownCaller(turn?.readAt, code) ?? exit ?? definition;
      const extra = turn && extraCall(turn, finding);
      return ownCaller(extra, code) ?? printerOf(Math.min(finding.offset, printed.length - 1)) ?? definition;
    }
    case 'shown':
      return turn?.printed.includes(finding.found) ? printerOf(turn.printed.indexOf(finding.found)) : undefined;
    case 'extra-read':
      return ownCaller(turn?.readAt, code);
    case 'not-shown':
      return (finding.offset === undefined ? undefined : printerOf(finding.offset)) ?? exit ?? definition;
    case 'raises':
      return finding.raised?.frames.at(-1) ?? definition;
    case 'crash':
      return ownCaller(
        finding.frames.at(-1) && { ...(finding.frames.at(-1) as StackFrame), callers: finding.frames.toReversed() },
        { ...code, rightFunctions: [] },
      );
    case 'build':
      return finding.errors[0]?.at;
    case 'rule':
      return finding.breaches[0]?.at;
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

/** The function that may have been meant for one that is missing. */
export function nearName(fault: Extract<Fault, { kind: 'missing' }>): (typeof fault.defined)[number] | undefined {
  const near = nearest(
    fault.name.replace(/.*\./, ''),
    fault.defined.map(({ name }) => name),
  );
  return fault.defined.find(({ name }) => name === near);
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
function ownCaller(place: Place | undefined, { files, starterLines, rightFunctions = [] }: Code): Location | undefined {
  const isOwn = (frame: StackFrame): boolean =>
    !rightFunctions.includes(frame.function ?? '') &&
    !files.some(({ path, provided }) => provided && path === frame.file) &&
    !starterLines?.has(frame);
  return place && ([place, ...(place.callers ?? [])].find(isOwn) ?? place);
}

/** The location with its line of source; nothing if the submission has no such file. */
export function withSource(at: Location | undefined, files: FileEntry[]): Location | undefined {
  const file = at && files.find(({ path }) => path === at.file);
  if (!at || !file) return undefined;
  const lines = textOf(file.data).split('\n', Math.max(0, at.line));
  const cell = cellOf(lines);
  return { file: at.file, line: at.line, source: clip(lines[at.line - 1]?.trim() ?? '', 200), ...(cell && { cell }) };
}
