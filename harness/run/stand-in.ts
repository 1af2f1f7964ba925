import { createJob, type Job } from './job.js';
import type { StandInReply } from './protocol.js';
import type { Recorder } from './recorder.js';
import type { Runner } from './recording.js';
import type { Value } from './value.js';

/**
 * Makes a call on the reference in place of the student's function, and splices its dialogue into
 * the student's. Gives nothing when the dialogue stops there, or the reference cannot take the arguments.
 */
export async function standIn(
  name: string,
  args: Value[],
  job: Job,
  recorder: Recorder,
  oracle: Runner,
): Promise<StandInReply | 'waiting' | 'refused'> {
  const { recording } = recorder;
  const names = args.map((_, index) => `argument${index}`);
  const call = [
    ...args.map((value, index) => ({ target: `argument${index}`, value })),
    { callee: name, args: names.map((argument) => ({ name: argument })) },
  ];
  const draws = job.draws.slice(recording.draws.length);
  const answer = await oracle.run(
    createJob({ call, inspect: names, draws, variables: job.variables, files: job.files }),
    (text) => {
      recorder.print(text);
      return recorder.read();
    },
  );
  if (!recording.stoodIn.includes(name)) recording.stoodIn.push(name);
  const { ending } = answer;
  if (ending.kind === 'waiting') return 'waiting';
  recorder.print(answer.turns.at(-1)?.printed ?? '');
  for (const { range } of answer.draws) recorder.drew({ range });
  const drawn = Math.min(recording.draws.length, job.draws.length);
  if (ending.kind === 'crash' && /ENOENT|FileNotFound/.test(ending.error)) {
    return { value: null, args, drawn, missingFile: String(args[0]) };
  }
  if (ending.kind !== 'returned') return 'refused';
  return {
    value: answer.returned[0] ?? null,
    args: names.map((argument) => answer.inspected[argument] ?? null),
    drawn,
  };
}
