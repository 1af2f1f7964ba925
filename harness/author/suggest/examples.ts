/** Which cases can serve as examples, and the parts of them that can be changed. */
import type { RunCase, Script, Step } from '../../core/model/assignment.js';
import type { Argument, Statement } from '../../core/model/job.js';
import type { Recording } from '../../core/model/recording.js';
import { type Expected, partsOf, type Value } from '../../core/model/value.js';
import { mapValues } from '../../core/spec/records.js';
import { arePlainFiles } from '../record/keys.js';
import type { Wording } from './wording.js';

export interface Written {
  step: Step;
  item: RunCase;
  script: Script;
}

/** A case, with what the reference does in it. */
export interface Example extends Written {
  recording: Recording;
}

const mostLines = 200;
const mostBytes = 8000;

const hasChoice = (value: Expected): boolean =>
  (typeof value === 'object' && value !== null && '$oneOf' in value) || partsOf(value).some(hasChoice);

/** Why no other input can be made from the case, if none can. */
export function obstacleIn({ scripts, generate }: RunCase): string | undefined {
  const [script, second] = scripts as [Script, Script?];
  const { call = [], turns, stdin = [] } = script;
  if (script.test) return 'it is a test of a suite';
  if (generate) return 'it is generated';
  if (second) return 'it has several runs';
  if (call.some((statement) => 'code' in statement)) return 'it has "code"';
  if (!arePlainFiles(script)) return 'its "filesAfter" is not plain text';
  if (turns.some(({ optional, type }) => optional || (typeof type === 'object' && !('end' in type))))
    return 'it has a turn that is optional, worked out or Ctrl-C';
  const size = Array.isArray(stdin) ? stdin.length / mostLines : stdin.length / mostBytes;
  return Math.max(size, turns.length / mostLines, JSON.stringify(call).length / mostBytes) > 1
    ? 'it is too long'
    : undefined;
}

/** Whether the case allows several answers. The reference's answer to another input would then be only one of them. */
export const leavesAnswerOpen = (script: Script): boolean =>
  script.outcomes !== undefined ||
  (script.holds !== undefined && script.returns === undefined) ||
  [script, ...script.stages].some(({ returns, after }) => [returns ?? null, ...Object.values(after)].some(hasChoice));

/** Whether the answers are fixed ones, such as true and false, that hold no value. */
export function givesVerdicts(examples: Example[], wording: Wording): boolean {
  const answers = examples
    .filter(({ recording }) => recording.ending.kind !== 'waiting')
    .map(({ recording: { returned, turns } }) => returned[0] ?? turns.at(-1)?.printed);
  const isVerdict = (answer: Value | undefined): boolean =>
    typeof answer === 'boolean' || (typeof answer === 'string' && wording.masked(answer) === answer);
  return answers.every(isVerdict) && new Set(answers).size > 1;
}

/** A literal of a call, or an argument of the command line. */
export interface Slot {
  value: Value;
  /** The function that gets it, and its position or keyword there. */
  callee?: string | undefined;
  which: number | string;
  /** The variable that holds it. */
  variable?: string | undefined;
}

function withLiterals(call: Statement[], change: (slot: Slot) => Value): Statement[] {
  const receiverOf = (variable: string | undefined): Pick<Slot, 'callee' | 'which'> => {
    for (const statement of call) {
      const which =
        'args' in statement ? statement.args.findIndex((arg) => 'name' in arg && arg.name === variable) : -1;
      if (which >= 0 && 'callee' in statement) return { callee: statement.callee, which };
    }
    return { which: 0 };
  };
  return call.map((statement): Statement => {
    if ('value' in statement) {
      const { value, target: variable } = statement;
      return { ...statement, value: change({ value, variable, ...receiverOf(variable) }) };
    }
    if (!('callee' in statement)) return statement;
    const { callee, args, named } = statement;
    const changed = (arg: Argument, which: number | string): Argument =>
      'value' in arg ? { value: change({ value: arg.value, callee, which }) } : arg;
    return { ...statement, args: args.map(changed), ...(named && { named: mapValues(named, changed) }) };
  });
}

export function slotsOf({ call = [], args }: Script): Slot[] {
  const slots: Slot[] = [];
  withLiterals(call, (slot) => slots.push(slot));
  return [...slots, ...args.map((value, which) => ({ value, which, variable: `argument ${which + 1}` }))];
}

/** `values` has one for each slot. */
export function withSlots(script: Script, values: Value[]): Script {
  const left = [...values];
  const call = script.call && withLiterals(script.call, () => left.shift() as Value);
  return { ...script, call, args: left.map(String) };
}

/** Cases with the same key differ only in their slots, their lines and their draws. */
export function familyKeyOf({ step, script }: Written): string {
  const { call, args, variables, files, now, stdin, stages, ignore, tokens } = script;
  const raised = stages.map(({ raises }) => raises?.error);
  const blank = call && withLiterals(call, () => null);
  const given = mapValues(files, (data) => (data instanceof Uint8Array ? Buffer.from(data).toString('base64') : data));
  return JSON.stringify([step.program, blank, args.length, variables, given, now, !stdin, raised, ignore, tokens]);
}
