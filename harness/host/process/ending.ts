import { constants } from 'node:os';
import { textOf } from '../../core/model/file.js';
import type { Ending, Recording } from '../../core/model/recording.js';
import { joined } from '../../core/protocol/frame-reader.js';
import type { Transcriber } from '../../core/protocol/transcriber.js';
import type { Executable } from './executable.js';

const fatalSignals = ['ILL', 'TRAP', 'ABRT', 'BUS', 'FPE', 'KILL', 'SEGV', 'TERM', 'XFSZ'] as const;
const mostStderrBytes = 16_384;

/** The start of what a program wrote to standard error. */
export class Stderr {
  private readonly pieces: Uint8Array[] = [];
  private length = 0;

  add(piece: Uint8Array): void {
    if (this.length < mostStderrBytes) this.pieces.push(piece);
    this.length += piece.length;
  }

  get text(): string {
    return this.length > 0 ? textOf(joined(this.pieces).subarray(0, mostStderrBytes)) : '';
  }
}

/** How a job's process ended. */
export interface Exit {
  executable: Executable;
  stderr: Stderr;
  status: number;
  /** Whether the process that started the program ended before it could say how the program did. */
  launcherDied?: boolean;
}

/** Completes a recording whose process is gone. */
export function finished(recording: Recording, transcriber: Transcriber, exit: Exit): Recording {
  recording.stderr = exit.stderr.text;
  recording.ending = transcriber.ending ?? crashIn(exit, recording.stderr) ?? transcriber.exited(exit.status);
  return recording;
}

function crashIn({ executable, status, launcherDied }: Exit, stderr: string): Ending | undefined {
  const signal = fatalSignals.find((name) => constants.signals[`SIG${name}`] + 128 === status);
  const crash = (error: string, message = ''): Ending => ({ kind: 'crash', error, message, frames: [] });
  if (launcherDied)
    return crash(signal ? `SIG${signal}` : `status ${status}`, 'the program ended the process that started it');
  return executable.findCrash?.(status, stderr) ?? (signal && crash(`SIG${signal}`));
}
