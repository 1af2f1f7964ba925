/** Turns the notes of hook/checked into memory errors. */
import type { StackFrame } from '../../../core/model/location.js';
import { type MemoryError, uncheckedCodes } from '../../../core/model/memory.js';
import type { Note, Recording } from '../../../core/model/recording.js';
import { Line } from './accesses.js';
import { type Region, readReport } from './report.js';
import type { WatchedFile } from './watched.js';

export interface CheckedProgram {
  files: Map<string, WatchedFile>;
  /** The innermost of these addresses that lies in the student's own code. */
  frameAmong(addresses: number[]): StackFrame | undefined;
}

type Found = Omit<MemoryError, 'kind'>;

/** The pattern as an int, or near it. */
const unsetNumber = /-1684[23]\d{3}\b/;
/** An index beyond this comes from the pattern. */
const mostIndex = 1_000_000;

/** The compiler names its own temporaries and strings too. */
const ownName = (name: string | undefined): string | undefined => /^[\p{L}_][\p{L}\d_]*$/u.exec(name ?? '')?.[0];

class Reading {
  constructor(
    private readonly recording: Recording,
    private readonly program: CheckedProgram,
  ) {}

  errors(): Found[] {
    const unset = this.unset();
    const [index, reported] = [this.index(), this.reported()];
    const isOne =
      index && reported?.at?.line === index.at?.line && ['index', 'overflow'].includes(reported?.problem ?? '');
    const size = index?.size ?? (reported?.problem === 'index' ? reported.size : undefined);
    const certain = isOne ? [{ ...index, size, writes: reported?.writes }] : [index, reported];
    const followsFromUnset = (error: Found): boolean => Boolean(unset) && Math.abs(error.index ?? 0) > mostIndex;
    return [unset, ...certain, this.nullPointer(), this.leak()].flatMap((error) =>
      error && !followsFromUnset(error) ? error : [],
    );
  }

  /** One with no place in the student's code is not theirs. */
  private note(code: string): { at: StackFrame; line: Line; detail: string } | undefined {
    const { at, detail = '' } = this.recording.notes.findLast((note) => note.code.replace(/\d$/, '') === code) ?? {};
    return at && { at, detail, line: this.lineAt(at) };
  }

  private lineAt(at: StackFrame | undefined): Line {
    return new Line(this.program.files.get(at?.file ?? ''), at?.line ?? 0);
  }

  private unset(): Found | undefined {
    const { ending } = this.recording;
    // A short or a char may hold the pattern by right, and checking alone can bring a run to a limit.
    const isCutShort = ending.kind === 'limit' || (ending.kind === 'crash' && ending.message === 'stack');
    const read = this.note('@unset') ?? (isCutShort ? undefined : this.note('@unset-narrow'));
    if (!read) return this.unsetInResult();
    const { at, line, detail } = read;
    const [size = 1, offset = 0, length = 0] = detail.split(' ').map(Number);
    const isPart = length !== size;
    const index = isPart && line.takesWholeItems() && offset % size === 0 ? offset / size : undefined;
    return { problem: 'unset', at, name: ownName(detail.split(' ')[3]) ?? line.target(false), index, isPart };
  }

  /** The pattern may show although no read of it was seen, as when the library prints a string. */
  private unsetInResult(): Found | undefined {
    const { ending, turns, returned, inspected, checks, definition } = this.recording;
    // As text, the pattern is not UTF-8.
    if (ending.kind === 'encoding') return { problem: 'unset', at: turns.at(-1)?.sources.at(-1)?.at, inLibrary: true };
    for (const { printed, sources } of turns) {
      const offset = printed.search(unsetNumber);
      const at = sources.findLast((source) => source.offset <= offset)?.at;
      if (offset >= 0) return { problem: 'unset', at: at ?? definition };
    }
    const isReturned = unsetNumber.test(JSON.stringify([returned, inspected, checks]));
    return isReturned ? { problem: 'unset', at: definition } : undefined;
  }

  private index(): Found | undefined {
    const note = this.note('@index');
    if (!note) return undefined;
    const [column = 0, index] = note.detail.split(' ').map(Number);
    const size = Number(/\[(.*?)\]/.exec(note.detail)?.[1]) || undefined;
    return { problem: 'index', at: note.at, name: note.line.targetAt(column, true), index, size };
  }

  private reported(): Found | undefined {
    const note = this.note('@report');
    const report = note && readReport(note.detail);
    if (!note || !report) return undefined;
    const { at, line } = note;
    const { problem, access, region: near } = report;
    // A vector's block is larger than the vector.
    const isInside =
      near && problem === 'overflow' && near.offset >= 0 && near.offset + (access?.size ?? 0) <= near.length;
    const region = !near || (isInside && !access?.inLibrary) ? this.room() : near;
    const origin = this.program.frameAmong(report.origin);
    const { writes, inLibrary, size = 0 } = access ?? {};
    const allocatedFor =
      problem === 'overflow' || problem === 'wrong-free' ? this.lineAt(origin).assigned() : undefined;
    const accessed = access && !inLibrary ? line.target(access.writes) : undefined;
    const error = { problem, at, name: ownName(region?.name) ?? accessed ?? allocatedFor, writes, inLibrary, origin };
    if (problem !== 'overflow' || !region) return error;
    const { offset, length } = region;
    const hasItems = !inLibrary && line.takesWholeItems() && offset % size === 0 && length % size === 0;
    if (hasItems) return { ...error, problem: 'index', index: offset / size, size: length / size };
    const itemSize = this.lineAt(origin ?? at).itemSizeOf(error.name);
    return { ...error, size: length, itemSize, isString: writes && line.writesString() };
  }

  private room(): Region | undefined {
    const [offset = 0, length] = this.note('@room')?.detail.split(' ').map(Number) ?? [];
    return length ? { offset, length } : undefined;
  }

  private nullPointer(): Found | undefined {
    const { ending } = this.recording;
    const note = this.note('@null');
    if (!note || ending.kind !== 'crash' || ending.message !== 'null') return undefined;
    const isCause = ending.frames.at(-1)?.line === note.at.line;
    return isCause ? { problem: 'null', at: note.at, name: note.line.targetAt(Number(note.detail), false) } : undefined;
  }

  private leak(): Found | undefined {
    const { detail = '' } = this.recording.notes.find(({ code }) => code === '@leak') ?? {};
    const at = this.program.frameAmong(detail.split(',').map((hex) => Number.parseInt(hex, 16)));
    return at && { problem: 'leak', at, name: this.lineAt(at).assigned() };
  }
}

/** The recording of a checked run, whose places are already lines, with a note for each error. */
export function withMemoryErrors(recording: Recording, program: CheckedProgram): Recording {
  if (!recording.notes.some(({ code }) => code === '@checking'))
    return { ...recording, notes: [{ code: uncheckedCodes.machine }] };
  const errors = new Reading(recording, program).errors();
  const notes = errors.map((error): Note => ({ code: 'memory', memory: { kind: 'memory', ...error } }));
  // What the sanitizer printed has addresses that differ from run to run.
  return { ...recording, notes, stderr: '' };
}
