/** Keeps input that was piped to `record` as it is. */
import { bytesOf, type FileEntry, sameBytes, textOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { isFault, type Recording, type Runner } from '../../core/model/recording.js';
import { attachedPath } from '../../core/spec/write.js';

/** More than this would bury the rest of the step's file. */
const mostInlineBytes = 4096;

const printedIn = ({ turns }: Recording): string => turns.map(({ printed }) => printed).join('');
const doTheSame = (a: Recording, b: Recording): boolean =>
  printedIn(a) === printedIn(b) && JSON.stringify([a.ending, a.returned]) === JSON.stringify([b.ending, b.returned]);

export const runPiped = (runner: Runner, job: Job, piped: Uint8Array): Promise<Recording> =>
  runner.run({ ...job, piped }, () => undefined);

/** Whether the dialogue took a last line that had no newline, and the solution does otherwise when it has one. */
export async function mindsNewline(runner: Runner, job: Job, piped: Uint8Array, dialogue: Recording): Promise<boolean> {
  const last = textOf(piped.subarray(piped.lastIndexOf(10) + 1));
  if (!last || !dialogue.turns.some(({ input }) => input && 'line' in input && input.line === last)) return false;
  const without = await runPiped(runner, job, piped);
  return !isFault(without.ending) && !doTheSame(without, await runPiped(runner, job, Uint8Array.from([...piped, 10])));
}

/** The plainest `stdin` that gives the solution these bytes, and the file that it names. */
export async function stdinFor(
  runner: Runner,
  job: Job,
  piped: Uint8Array,
  recording: Recording,
): Promise<{ stdin: unknown; file?: FileEntry }> {
  const text = textOf(piped);
  if (piped.length > mostInlineBytes || !sameBytes(bytesOf(text), piped)) {
    const path = attachedPath(piped);
    return { stdin: { path }, file: { path, data: piped } };
  }
  const lines = text.split('\n');
  if (lines.pop() !== '') return { stdin: { exactly: text } };
  const typed = await runner.run(job, () => (lines.length > 0 ? { line: lines.shift() as string } : { end: true }));
  return { stdin: doTheSame(typed, recording) ? text : { exactly: text } };
}
