import { same } from '../compare/values.js';
import type { FileChanges } from '../model/file.js';
import { createJob, type Job, type Statement } from '../model/job.js';
import type { Frame, StandInReply } from '../model/protocol.js';
import { isFault, type Runner } from '../model/recording.js';
import { incomparable, type Value } from '../model/value.js';
import { ownValue } from '../support/lists.js';
import type { Recorder } from './recorder.js';
/** The run in which a stand-in is called. */
export interface StandInSetting {
  job: Job;
  recorder: Recorder;
  reference: Runner;
  /** The program's files as they are now, against those it was built from. */
  files: FileChanges;
}

export interface StandInAnswer {
  reply: StandInReply;
  /** To be written into the program's folder before the reply is sent. */
  written: FileChanges;
}

type Request = Extract<Frame, { t: 'stand-in' }>;

const ownVariables = new WeakMap<Runner, Map<string, Promise<Record<string, Value>>>>();

/** Those of the program's variables that the reference has too, and holds data in. */
async function sharedVariables(
  theirs: Record<string, Value>,
  { job, reference }: StandInSetting,
): Promise<Record<string, Value>> {
  const inspect = Object.keys(theirs).sort();
  if (inspect.length === 0) return {};
  const known = ownVariables.get(reference) ?? new Map<string, Promise<Record<string, Value>>>();
  const key = JSON.stringify([inspect, job.args, Object.keys(job.files), Object.keys(job.variables)]);
  const { args, files, variables, hidden } = job;
  const own =
    known.get(key) ??
    reference
      .run(createJob({ call: [], inspect, args, files, variables, hidden }), () => undefined)
      .then(({ inspected }) => inspected);
  ownVariables.set(reference, known.set(key, own));
  const shared = Object.entries(await own).filter(
    ([name, value]) => !incomparable([value, ownValue(theirs, name) ?? null]),
  );
  return Object.fromEntries(shared.map(([name]) => [name, ownValue(theirs, name) ?? null]));
}

/**
 * Makes a call on the reference in place of the student's function, and splices its dialogue into the student's.
 * Gives `waiting` when the dialogue stops there, and `refused` when the reference cannot make the call.
 */
export async function standIn(
  { name, args, variables: theirs = {} }: Request,
  setting: StandInSetting,
): Promise<StandInAnswer | 'waiting' | 'refused'> {
  const { job, recorder, reference, files } = setting;
  const { recording } = recorder;
  if (!recording.stoodIn.includes(name)) recording.stoodIn.push(name);
  if (incomparable(args)) return 'refused';
  const shared = await sharedVariables(theirs, setting);
  const names = args.map((_, index) => `argument${index}`);
  const inspect = [...names, ...Object.keys(shared)];
  const call: Statement[] = [
    ...args.map((value, index) => ({ target: `argument${index}`, value })),
    { callee: name, args: names.map((argument) => ({ name: argument })), check: { inspect } },
  ];
  const print = (text: string): void => {
    recorder.printsAt(undefined);
    recorder.print(text);
  };
  const turnsBefore = recording.turns.length;
  const hasEnded = recording.turns.some(({ input }) => input && 'end' in input);
  const answer = await reference.run(
    createJob({
      ...{ call, files, args: job.args, now: job.now, hidden: job.hidden, collectFiles: true },
      draws: job.draws.slice(recording.draws.length),
      variables: { ...job.variables, ...shared },
    }),
    (text) => {
      print(text);
      return hasEnded ? { end: true } : recorder.read();
    },
  );
  const { ending, checks } = answer;
  if (ending.kind === 'waiting') return 'waiting';
  print(answer.turns.at(-1)?.printed ?? '');
  for (const { range } of answer.draws) recorder.drew({ range });
  if (isFault(ending)) return 'refused';
  const { value = null, raised, inspected = {} } = checks[0] ?? {};
  const changed = Object.keys(shared).filter(
    (key) => key in inspected && !same(shared[key] ?? null, inspected[key] ?? null),
  );
  const reply: StandInReply = {
    value,
    args: names.map((argument, index) => inspected[argument] ?? args[index] ?? null),
    variables: Object.fromEntries(changed.map((key) => [key, inspected[key] ?? null])),
    drawn: Math.min(recording.draws.length, job.draws.length),
    typed: recording.turns.length - turnsBefore,
    ...(raised && { raised: { error: raised.error, bases: raised.bases, message: raised.message } }),
    ...(ending.kind === 'exited' && { exit: ending.status }),
  };
  return { reply, written: answer.files };
}
