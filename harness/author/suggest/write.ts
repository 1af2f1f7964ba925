/** Adds cases to the steps' files, and changes nothing else in them. */
import { isMap, isSeq, parseDocument } from 'yaml';
import { showValue } from '../../core/feedback/wording.js';
import type { Assignment, Script, Stage, Template, Turn } from '../../core/model/assignment.js';
import { textOf } from '../../core/model/file.js';
import type { Argument, Statement } from '../../core/model/job.js';
import type { Key } from '../../core/model/recording.js';
import type { Value } from '../../core/model/value.js';
import { mapValues } from '../../core/spec/records.js';
import { keyText, markUp, writeTranscript } from '../../core/spec/template.js';
import { poolData, valueData } from '../../core/spec/write.js';
import { groupBy } from '../../core/support/lists.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { SpecEditor } from '../record/editor.js';
import type { Probe } from './family.js';

export interface NewCase {
  probe: Probe;
  name: string;
  hidden: boolean;
}

/** What a new case takes from its model, as the author wrote it. */
const inherited = ['variables', 'files', 'now', 'ignore', 'tokens'];
const escapes: Record<string, string> = { '\n': 'n', '\t': 't', '\r': 'r', '\0': '0' };
const unlessEmpty = <T extends object>(data: T): T | undefined => (Object.keys(data).length > 0 ? data : undefined);

function literalOf(value: Value): string {
  const all = (items: Value[]): string => items.map(literalOf).join(', ');
  if (typeof value === 'string') return `'${value.replace(/['\\\n\t\r\0]/g, (char) => `\\${escapes[char] ?? char}`)}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${all(value)}]`;
  if ('$tuple' in value) return `(${all(value.$tuple)}${value.$tuple.length === 1 ? ',' : ''})`;
  if ('$set' in value) return value.$set.length > 0 ? `{${all(value.$set)}}` : 'set()';
  if ('$map' in value)
    return `{${value.$map.map(([key, item]) => `${literalOf(key)}: ${literalOf(item)}`).join(', ')}}`;
  return showValue(value, { null: '', true: '', false: '' }).replace(/inf|nan/, '.$&');
}

function statementText(statement: Statement): string {
  const text = (arg: Argument): string => ('name' in arg ? arg.name : literalOf(arg.value));
  const target = statement.target ? `${statement.target} = ` : '';
  if (!('callee' in statement)) return target + text(statement);
  const { callee, args, named = {} } = statement;
  const all = [...args.map(text), ...Object.entries(named).map(([name, arg]) => `${name}=${text(arg)}`)];
  return target + (callee === '==' ? all.join(' == ') : `${callee}(${all.join(', ')})`);
}

const callText = (statements: Statement[]): string =>
  statements.map(statementText).join('\n') + (statements.length > 1 ? '\n' : '');

const marked = (template: Template): string =>
  template
    .map((part) =>
      typeof part === 'string' ? markUp(part) : 'near' in part ? `{near:${part.near} within ${part.within}}` : '',
    )
    .join('');

const valuesData = ({ returns, after, raises }: Stage): object => ({
  returns: returns === undefined ? undefined : valueData(returns),
  raises: raises?.error,
  after: unlessEmpty(mapValues(after, valueData)),
});

function callData({ call, stages }: Script): object {
  if (!call) return {};
  const [only, second] = stages;
  if (!only || (only.raises && !second && call.at(-1)?.check))
    return { call: callText(call), ...(only && valuesData(only)) };
  const left = [...call];
  const nextCall = (): string => callText(left.splice(0, left.findIndex(({ check }) => check) + 1));
  return { stages: stages.map((stage) => ({ call: nextCall(), ...valuesData(stage) })) };
}

function dialogueData(turns: Turn[]): object {
  const typedIn = ({ type }: Turn): string | Key | undefined => type as string | Key | undefined;
  if (turns.every(({ prints }) => prints))
    return {
      transcript:
        writeTranscript(turns.map((turn) => ({ marked: marked(turn.prints ?? []), typed: typedIn(turn) }))) ||
        undefined,
    };
  const data = turns.map((turn) => {
    const type = typedIn(turn);
    const { shows, never, message } = turn;
    return {
      shows: unlessEmpty(shows),
      never: unlessEmpty(never),
      message,
      type: typeof type === 'object' ? keyText(type) : type,
    };
  });
  return { turns: Object.values(data.at(-1) ?? {}).some(Boolean) ? data : data.slice(0, -1) };
}

function caseData({ probe: { script, family }, name, hidden }: NewCase, editor: SpecEditor): object {
  const document = parseDocument(editor.original);
  const path = ['cases', family.step.cases.indexOf(family.model.item)];
  const written = (...keys: (string | number)[]): unknown => {
    const node = document.getIn([...path, ...keys], true);
    return isMap(node) || isSeq(node)
      ? node.clone()
      : (node as { toJS?(from: object): unknown } | undefined)?.toJS?.(document);
  };
  const { stdin, draws, ending } = script;
  const values = unlessEmpty(
    Object.fromEntries(Object.entries(valuesData(script)).filter(([, value]) => value !== undefined)),
  );
  const isSaid =
    ending === 'waits' || ending === 'any' || (ending === 'returns' && !values && script.stages.length === 0);
  const hasPool = (index: number): boolean =>
    String(family.model.script.draws[index]?.items) === String(draws[index]?.items);
  return {
    name,
    suggested: true,
    hidden: hidden || undefined,
    ...callData(script),
    args: unlessEmpty(script.args),
    ...Object.fromEntries(inherited.map((key) => [key, written(key)])),
    draws: unlessEmpty(
      draws.map((pool, index) => ({
        ...poolData(pool),
        ...(hasPool(index) && { from: written('draws', index, 'from') ?? (poolData(pool) as { from: unknown }).from }),
      })),
    ),
    stdin: Array.isArray(stdin) ? stdin.map((line) => `${line}\n`).join('') : stdin && { exactly: textOf(stdin) },
    ...dialogueData(script.turns),
    ending: isSaid ? ending : undefined,
    exit: script.exit,
    stderr: script.stderr && marked(script.stderr),
    ...values,
    closesFiles: script.closesFiles || undefined,
    filesAfter: unlessEmpty(mapValues(script.filesAfter, (file) => ('text' in file ? marked(file.text) : file))),
  };
}

/** The names, with a number after each that its step has already. */
export function withUniqueNames<T extends NewCase>(cases: T[]): T[] {
  const taken = new Map(
    cases.map(({ probe: { family } }) => [family.step, new Set(family.step.cases.map(({ name }) => name))]),
  );
  return cases.map((item) => {
    const names = taken.get(item.probe.family.step) as Set<string>;
    let name = item.name;
    for (let count = 2; names.has(name); count++) name = `${item.name} (${count})`;
    names.add(name);
    return { ...item, name };
  });
}

/** Gives the files that were changed. If the specs would not load, none is. */
export async function writeCases({ folder }: Assignment, cases: NewCase[]): Promise<string[]> {
  const editors = [...groupBy(withUniqueNames(cases), ({ probe }) => probe.family.step.file)].map(([file, own]) => {
    const editor = new SpecEditor(file);
    for (const item of own) editor.append(['cases'], caseData(item, editor));
    return editor;
  });
  try {
    for (const editor of editors) editor.save();
    await loadDraft(folder);
  } catch (error) {
    for (const editor of editors) editor.restore();
    throw error;
  }
  return editors.map(({ file }) => file);
}
