/** A step for each function that has examples, with a case for each that the solution agrees with. */
import { basename, extname } from 'node:path';
import { fits } from '../../core/compare/values.js';
import { describeFault } from '../../core/feedback/faults.js';
import { showValue } from '../../core/feedback/wording.js';
import { createScript, type Script } from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import type { Language } from '../../core/model/language.js';
import type { OpenReference } from '../../core/model/platform.js';
import { isFault } from '../../core/model/recording.js';
import { partsOf, type Value } from '../../core/model/value.js';
import type { Definition, SourceFile } from '../../core/source/source-file.js';
import { isInside } from '../../core/source/tree.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { clip, oneLine } from '../../core/support/text.js';
import { observedKeys } from '../record/keys.js';
import { type Observed, observed, observingJob, observingJobs } from '../record/observe.js';
import { asCall, type CallExample, literalIn, sessionExamples, statedExamples, wordsIn } from './call-examples.js';
import { handoutName } from './handout.js';

export interface FunctionStep {
  title: string;
  cases: object[];
}

/** An example that did not become a case, and why. */
export interface Remark {
  file: string;
  line: number;
  text: string;
}

/** The classes, and the functions that lie in no other function. */
const definitionsIn = (files: SourceFile[]): Definition[] =>
  files.flatMap(({ definitions }) =>
    definitions.filter(
      (inner) =>
        !definitions.some(({ kind, body }) => kind === 'function' && isInside(inner.node.parent ?? body, body)),
    ),
  );

export function callExamplesIn(files: SourceFile[], handout: string): CallExample[] {
  const modules = files.map(({ path }) => basename(path, extname(path)));
  const functions = definitionsIn(files).flatMap(({ kind, name }) => (kind === 'function' ? name : []));
  const isProse = (line: string): boolean => !/^\s*(>>>|jshell>) /.test(line);
  // In code, only a comment or an assertion at the top level states a result.
  const isRemark = (line: string): boolean => /^(assert |\s*(#|\/\/|\/?\*))/.test(line) && !line.includes('>>> ');
  const examplesOf = (file: string, text: string, states: (line: string) => boolean): CallExample[] => {
    const lines = text.split(/\r\n?|\n/).map((line) => (states(line) ? line : ''));
    return [...sessionExamples(file, text, modules), ...statedExamples(file, lines, functions)];
  };
  const all = [
    ...examplesOf(handoutName, handout, isProse).sort((a, b) => a.line - b.line),
    ...files.flatMap(({ path, text }) => examplesOf(path, text, isRemark)),
  ];
  return all.filter(({ statements }) => statements.some((statement) => statement.includes('(')));
}

/** The keys that say it, and the run that they make. */
function runOf({ statements }: CallExample): { keys: object; script: Script } {
  const text = statements.join('\n');
  const call = asCall(text);
  const written = statements.length > 1 ? `${text}\n` : text;
  if (call) return { keys: { call: written }, script: createScript({ call }) };
  return { keys: { code: written }, script: createScript({ call: [{ callee: 'code', args: [], code: text }] }) };
}

export const jobsFor = (examples: CallExample[]): Job[] =>
  examples.flatMap((example) => observingJobs(runOf(example).script));

/** The function that the last statement calls, or else the class or the function that prepared it. */
function subjectOf({ statements }: CallExample, definitions: Definition[]): Definition | undefined {
  const methodless = statements.map((statement) => statement.replace(/(?<!\b[A-Z]\w*)\.\w+/g, ''));
  const named = (text: string): Definition[] =>
    wordsIn(text).flatMap((word) => definitions.find(({ name }) => name === word) ?? []);
  return named(methodless.at(-1) ?? '').find(({ kind }) => kind === 'function') ?? named(statements.join('\n'))[0];
}

export async function functionSteps(
  examples: CallExample[],
  files: SourceFile[],
  reference: OpenReference,
  language: Language,
  remarks: Remark[],
): Promise<FunctionStep[]> {
  const definitions = definitionsIn(files);
  const bySubject = groupBy(examples, (example) => subjectOf(example, definitions));
  const steps: FunctionStep[] = [];
  for (const subject of [...definitions, undefined]) {
    const cases = new Map<string, object>();
    for (const example of bySubject.get(subject) ?? []) {
      const last = clip(oneLine(example.statements.at(-1) ?? ''), 60);
      try {
        const keys = await agreedKeys(example, reference, language);
        const isNew = ![...cases.values()].some((other) => JSON.stringify(other) === JSON.stringify(keys));
        if (isNew) cases.set(cases.has(last) ? `${last} (${cases.size + 1})` : last, keys);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        remarks.push({ file: example.file, line: example.line, text: `${last} ${error.message}` });
      }
    }
    if (subject && cases.size > 0)
      steps.push({ title: subject.name, cases: [...cases].map(([name, keys]) => ({ name, ...keys })) });
  }
  return steps;
}

const holdsObject = (value: Value): boolean =>
  (typeof value === 'object' && value !== null && ('$object' in value || '$other' in value)) ||
  (partsOf(value) as Value[]).some(holdsObject);

/** Throws a `UsageError` that goes on from the example's text, unless the solution agrees with it. */
async function agreedKeys(example: CallExample, reference: OpenReference, language: Language): Promise<object> {
  const { runner, solution } = reference;
  const { keys, script } = runOf(example);
  if ('code' in keys && !language.abilities.includes('code'))
    throw new UsageError('cannot be written as a call. See "Calls and values" in docs/specs.md.');
  const job = observingJob(script);
  const recording = await runner.run(job, () => undefined);
  const { ending, returned, draws } = recording;
  const seen = await observed(job, recording, runner).catch((error: unknown) => {
    if (!isFault(ending) || !(error instanceof UsageError)) throw error;
    throw new UsageError(`fails on the solution. ${describeFault(ending).message}`);
  });
  if (draws.length > 0) throw new UsageError('depends on chance. Record it with --call and --draws.');
  if (ending.kind === 'waiting') throw new UsageError('reads input. Record it with --call.');
  // The example shows an object as the prompt does. Its fields are the solution's own business.
  if (returned.some(holdsObject) && language.showsObjectsWith) {
    const statements = example.statements.with(-1, `${language.showsObjectsWith}(${example.statements.at(-1)})`);
    return agreedKeys({ ...example, statements }, reference, language);
  }
  if (!agrees(example, seen, language)) {
    const said = example.raises ? `raise ${example.raises}` : `give ${shown(example.shows)}`;
    throw new UsageError(`is said to ${said}, but the solution ${outcomeOf(seen, language)}.`);
  }
  // The example says nothing of what becomes of the arguments, so a function may use them up.
  const { after: _, transcript, ...expected } = observedKeys(script, seen, solution, {});
  return { ...keys, transcript: transcript || undefined, ...expected };
}

const shown = (text: string): string => clip(oneLine(text), 100) || 'nothing';
const printedIn = ({ recording }: Observed): string =>
  recording.turns
    .map(({ printed }) => printed.replace(/[ \t\r]+$/gm, ''))
    .join('')
    .trimEnd();

function agrees({ statements, shows, raises }: CallExample, seen: Observed, { numberKinds }: Language): boolean {
  const { raised, recording } = seen;
  if (raised || raises) return [raised?.error, ...(raised?.bases ?? [])].some((name) => name && name === raises);
  const [value = null] = recording.returned;
  const isUnshown = value === null || asCall(statements.at(-1) ?? '')?.[0]?.target !== undefined;
  const agreesAfter = (printed: string): boolean => {
    if (!shows.startsWith(printed)) return value === null && literalIn(shows)?.value === printed;
    const rest = shows.slice(printed.length).replace(/^\n/, '');
    const literal = literalIn(rest);
    const isText = typeof value === 'string' && value.trimEnd() === rest;
    return (isUnshown && rest === '') || isText || (!!literal && fits(literal.value, value, numberKinds));
  };
  const lines = printedIn(seen).split('\n');
  // The first lines may come from the statements that prepare it.
  const starts = statements.length > 1 ? [...lines.keys(), lines.length] : [0];
  return starts.some((start) => agreesAfter(lines.slice(start).join('\n')));
}

function outcomeOf(seen: Observed, { words }: Language): string {
  if (seen.raised) return `raises ${oneLine(seen.raised.error)}`;
  const [printed, [value = null]] = [printedIn(seen), seen.recording.returned];
  const parts = [
    ...(printed ? [`prints ${shown(printed)}`] : []),
    ...(value !== null || !printed ? [`gives ${shown(showValue(value, words))}`] : []),
  ];
  return parts.join(' and ');
}
