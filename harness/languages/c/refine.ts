/** Turns the addresses that the hook sends (hook/places.c) into the student's lines, and names the cause of a crash. */

import type { Location, Place, StackFrame } from '../../core/model/location.js';
import type { Diagnostic, Ending, Fault, RecordedTurn, Recording, Thrown } from '../../core/model/recording.js';
import { buildFault } from '../../host/process/build.js';
import { tellingWarnings } from './building/warnings.js';
import type { DebugInfo } from './debug/debug-info.js';
import { withMemoryErrors } from './memory/errors.js';
import type { WatchedFile } from './memory/watched.js';

export interface Knowledge {
  debug: DebugInfo;
  warnings: Diagnostic[];
  /** Set for a checked build. */
  watched: Map<string, WatchedFile> | undefined;
  /** Set when the program was linked although it lacks something. */
  unlinked: Fault | undefined;
  /** Why the hook could not run a statement of a shape (hook/calls.c). */
  refusal(shape: number, statement: number): Fault;
}

const uncaught = /terminate called after throwing an instance of '(.+)'(?:\n {2}what\(\): {2}(.*))?/;
/** What the C library says before it aborts. */
const lastWords = /Assertion .* failed|\*\*\* .* \*\*\*|(?:free|malloc|realloc)\(\): .*|double free .*/;
const explainsCrashes =
  /-W(?:format(?!-security|-zero)|return-|(?:maybe-)?uninit|int-conv|div|null|nonnull|incompat|implicit-f|free-|use-after|array-b|stringop|infinite)/;

/** The program was built, so what it lacks for one job leaves the others to be run. */
const ofOneJob = (fault: Fault): Fault => (fault.kind === 'build' ? { ...fault, ofCall: true } : fault);

export function refiner(learn: () => Knowledge): (recording: Recording) => Promise<Recording> {
  const stacks = new Map<string, StackFrame[]>();
  let knowledge: Knowledge | undefined;
  const known = (): Knowledge => (knowledge ??= learn());

  /** The innermost frame comes first. */
  const stackOf = (at: Location | undefined): StackFrame[] => {
    if (!at?.file.startsWith('@')) return at ? [at] : [];
    const addresses = (): number[] =>
      at.file
        .slice(1)
        .split(',', 64)
        .map((hex) => Number.parseInt(hex, 16));
    const stack = stacks.get(at.file) ?? addresses().flatMap((address) => known().debug.frameAt(address) ?? []);
    stacks.set(at.file, stack);
    return stack.map((frame) => ({ ...frame }));
  };
  const placeOf = (at: Location | undefined): Place | undefined => {
    const [frame, ...callers] = stackOf(at);
    return frame && callers.length > 0 ? { ...frame, callers: callers.slice(0, 4) } : frame;
  };
  const located = <T extends { at?: Location }>(item: T): T => (item.at ? { ...item, at: stackOf(item.at)[0] } : item);
  const withFrames = <T extends Thrown>(thrown: T): T => ({ ...thrown, frames: stackOf(thrown.frames[0]).reverse() });

  const refineTurn = (turn: RecordedTurn): RecordedTurn => {
    const sources = turn.sources.map(({ offset, at }) => ({ offset, at: placeOf(at) }));
    return { ...turn, sources: sources.every(({ at }) => at) ? sources : [], readAt: placeOf(turn.readAt) };
  };

  const refineEnding = (ending: Ending, stderr: string): Ending => {
    if (ending.kind === 'exited' || ending.kind === 'limit') return located(ending);
    if (ending.kind !== 'crash') return ending;
    const { refusal, unlinked, warnings } = known();
    const [shape = -1, statement = -1] = ending.message.split(' ').map(Number);
    if (ending.error === '@refused') return shape < 0 ? refusal(shape, statement) : ofOneJob(refusal(shape, statement));
    // A call needs no main, so it is something else that it lacked.
    const lacks =
      unlinked?.kind === 'build' ? unlinked.errors.filter(({ message }) => !message.endsWith("'main'")) : [];
    if (lacks.length > 0 && ending.message === 'nowhere') return ofOneJob(buildFault(lacks, ''));
    const crash = withFrames(ending);
    const isNear = ({ at }: Diagnostic): boolean =>
      crash.frames.some(({ file, line }) => file === at?.file && line === at.line);
    const likely = warnings.filter(({ message }) => explainsCrashes.test(message));
    const explaining = (likely.some(isNear) ? likely.filter(isNear) : likely).slice(0, 3);
    const [, type, what = ''] = (crash.error === 'SIGABRT' && uncaught.exec(stderr)) || [];
    return {
      ...crash,
      ...(crash.error === 'SIGABRT' && { message: lastWords.exec(stderr)?.[0] ?? '' }),
      ...(type && { error: type.replace(/<.*/, '').replace(/.*::/, ''), message: what }),
      ...(explaining.length > 0 && { warnings: explaining }),
    };
  };

  const placed = (recording: Recording): Recording => ({
    ...recording,
    ...(known().warnings.length > 0 && { warnings: tellingWarnings(known().warnings) }),
    turns: recording.turns.map(refineTurn),
    ending: refineEnding(recording.ending, recording.stderr),
    draws: recording.draws.map(located),
    notes: recording.notes.map(located),
    checks: recording.checks.map((check) => (check.raised ? { ...check, raised: withFrames(check.raised) } : check)),
  });

  return async (recording) => {
    const { watched: files, debug } = known();
    const frameAmong = (addresses: number[]): StackFrame | undefined => addresses.map(debug.frameAt).find(Boolean);
    return files ? withMemoryErrors(placed(recording), { files, frameAmong }) : placed(recording);
  };
}
