/** Cuts runs and failures down to plain JSON of a bounded size, with the line of source at each place. */

import { normalise } from '../compare/text.js';
import { withSource } from '../diagnose/locate.js';
import { isVague, leastOf, type Script, stdinText } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { Failure, JudgedRun } from '../model/finding.js';
import type { RecordingFacts, RunFacts, ScriptFacts } from '../model/graded.js';
import { createRecording, inputText } from '../model/recording.js';
import type { TestOutcome } from '../model/suite.js';
import { jobFor } from '../play/play.js';
import { clip } from '../support/text.js';

const most = { text: 4000, input: 400, stderr: 1000, file: 60, filesInFull: 3, values: 20 };

const bounded = (text: string | undefined): string | undefined => text && clip(text, most.text);

export function factsOfFailure(failure: Failure, files: FileEntry[]): Failure {
  switch (failure.kind) {
    case 'output':
    case 'file':
    case 'stderr':
      return { ...failure, actual: clip(failure.actual, failure.expected.length + most.text) };
    case 'not-shown':
      return failure.mended ? failure : { ...failure, actual: clip(failure.actual, most.text) };
    case 'shown':
      return { ...failure, actual: clip(failure.actual, most.text), found: clip(failure.found, most.text) };
    case 'test':
      return { ...failure, expected: bounded(failure.expected), actual: bounded(failure.actual) };
    case 'outcomes':
      return { ...failure, strange: failure.strange.slice(0, most.values) };
    case 'crash':
      return { ...failure, frames: failure.frames.map((frame) => ({ ...frame, ...withSource(frame, files) })) };
    case 'limit':
    case 'syntax':
      return { ...failure, at: withSource(failure.at, files) ?? failure.at };
    case 'build':
      return { ...failure, errors: failure.errors.map((error) => ({ ...error, at: withSource(error.at, files) })) };
    case 'rule':
      return {
        ...failure,
        breaches: failure.breaches.map((breach) => ({ ...breach, at: withSource(breach.at, files) })),
      };
    default:
      return failure;
  }
}

/** `earlier` are the runs that left this one its files. */
export const factsOfRun = (run: JudgedRun, earlier: JudgedRun[], files: FileEntry[]): RunFacts => ({
  script: factsOfScript(run.script),
  recording: factsOfRecording(run, files),
  earlier: earlier.map(({ recording }) => recording.turns.flatMap(({ input }) => (input ? [inputText(input)] : []))),
});

function factsOfScript(script: Script): ScriptFacts {
  const { call, args, variables, now, ignore, ending, stderr, returns } = script;
  const { test } = script;
  const files = test ? [] : Object.entries(script.files);
  const fileFacts = (data: Script['files'][string]): ScriptFacts['files'][string] => {
    if (data instanceof Uint8Array) return { bytes: data.length };
    const isLong = data && (data.length > most.file || files.length > most.filesInFull);
    return isLong ? { lines: data.trimEnd().split('\n').length } : data;
  };
  return {
    ...{ call, args, variables, now, ignore, ending, stderr, returns },
    ...(test && { test: { id: test.id, name: test.name, onlySays: test.onlySays } }),
    stdin: script.stdin && inputFacts(stdinText(script)),
    files: Object.fromEntries(files.map(([path, data]) => [path, fileFacts(data)])),
    draws: script.draws.map((pool) => ({
      count: pool.items.length,
      least: leastOf(pool),
      vague: isVague(pool),
      picked: pool.picks.map((index) => pool.items[index] ?? ''),
    })),
    turns: script.turns.map(({ prints, type }) => ({ prints, type })),
    repeat: script.outcomes ? jobFor(script).repeat : 1,
  };
}

/** What was compared is in the finding. Only two texts are kept as they are too, to be shown line by line. */
function factsOfOutcome({ status, credit, message, statement, call, comparison }: TestOutcome): RecordingFacts['test'] {
  const values = comparison?.values;
  const isText = typeof values?.expected === 'string' && typeof values.actual === 'string';
  const texts = isText && {
    expected: clip(`${values.expected}`, most.text),
    actual: clip(`${values.actual}`, most.text),
  };
  return {
    ...{ status, credit, message: bounded(message), statement: bounded(statement) },
    call: call && { name: clip(call.name, most.input), text: clip(call.text, most.input) },
    comparison: comparison && {
      relation: comparison.relation,
      isReturned: comparison.isReturned,
      values: texts || undefined,
    },
  };
}

const inputFacts = (text: string): ScriptFacts['stdin'] => ({
  start: text.slice(0, most.input),
  isWhole: text.length <= most.input,
  lines: text.replace(/\n$/, '').split('\n').length,
  endsLine: text === '' || text.endsWith('\n'),
});

function factsOfRecording({ script, recording: recorded }: JudgedRun, files: FileEntry[]): RecordingFacts {
  const recording = script.test?.onlySays === undefined ? recorded : createRecording({ kind: 'returned' });
  const { turns, ending, draws, checks, drewWhileLoading, isUndefined } = recording;
  const outcome = recording.suite?.[0]?.outcome;
  const codes = script.ignore.filter((what) => what === 'colour' || what === 'clear-screen');
  const picks = script.draws.flatMap((pool) => pool.picks).length;
  const unscripted = draws.find((draw) => draw.unscripted);
  return {
    turns: turns.map(({ printed, input }) => ({ printed: clip(normalise(printed, codes), most.text), input })),
    ending: { kind: ending.kind, at: ending.kind === 'exited' ? ending.at : undefined },
    draws: draws.slice(0, picks).map(({ range, low }) => ({ range, low })),
    unscripted: unscripted && { ...unscripted, seed: undefined, at: withSource(unscripted.at, files) },
    drewWhileLoading,
    returned: recording.returned.slice(0, 1),
    isUndefined,
    checks: checks.map(({ value, isUndefined, definition }) => ({
      value,
      isUndefined,
      definition: withSource(definition, files),
    })),
    openFiles: recording.openFiles.slice(0, 1),
    stderr: clip(recording.stderr.trim(), most.stderr),
    definition: withSource(recording.definition, files),
    ...(outcome && { test: factsOfOutcome(outcome) }),
    readAt: withSource(turns.at(-1)?.readAt, files),
  };
}
