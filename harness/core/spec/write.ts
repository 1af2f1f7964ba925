/** Turns loaded cases back into the keys of a spec file. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Document, Scalar, visit } from 'yaml';
import {
  anyText,
  type Pool,
  type Script,
  type Stage,
  stdinText,
  type Template,
  type Turn,
} from '../model/assignment.js';
import { bytesOf, type FileEntry } from '../model/file.js';
import type { Argument, Statement } from '../model/job.js';
import type { Key } from '../model/recording.js';
import type { Expected, Value } from '../model/value.js';
import { mapValues } from './records.js';
import { keyText, markUp, writeTranscript } from './template.js';

/** A value as the yaml library must be given it. */
export function valueData(value: Expected): unknown {
  if (typeof value === 'string')
    return value === 'None' ? Object.assign(new Scalar(value), { type: 'QUOTE_SINGLE' }) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(valueData);
  if ('$map' in value) return new Map(value.$map.map(([key, item]) => [valueData(key), valueData(item)]));
  if ('$int' in value) return BigInt(value.$int);
  if ('$near' in value) return value;
  if ('$object' in value) return { ...value, fields: mapValues(value.fields, valueData) };
  if ('$float' in value)
    return Object.assign(new Scalar(Number(value.$float.replace('inf', 'Infinity'))), { minFractionDigits: 1 });
  return '$other' in value
    ? value.text
    : mapValues(value as unknown as Record<string, Value[]>, (items) => items.map(valueData));
}

function literal(value: Value): string {
  const all = (items: Value[]): string => items.map(literal).join(', ');
  if (typeof value === 'string')
    return `'${value.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${all(value)}]`;
  if ('$map' in value) return `{${value.$map.map(([key, item]) => `${literal(key)}: ${literal(item)}`).join(', ')}}`;
  if ('$tuple' in value) return `(${all(value.$tuple)})`;
  if ('$set' in value) return value.$set.length > 0 ? `{${all(value.$set)}}` : 'set()';
  if ('$float' in value) return value.$float.replace(/inf|nan/, '.$&');
  return '$int' in value ? value.$int : JSON.stringify(value);
}

const argumentText = (argument: Argument): string => ('name' in argument ? argument.name : literal(argument.value));

function expressionText(statement: Statement): string {
  if (!('callee' in statement)) return argumentText(statement);
  const args = statement.args.map(argumentText);
  const named = Object.entries(statement.named ?? {}).map(([name, argument]) => `${name}=${argumentText(argument)}`);
  return statement.callee === '==' ? args.join(' == ') : `${statement.callee}(${[...args, ...named].join(', ')})`;
}

function statementText(statement: Statement): string {
  const right = expressionText(statement);
  return statement.target ? `${statement.target} = ${right}` : right;
}

function templateText(template: Template): string {
  const text = (part: Template[number]): string =>
    typeof part === 'string'
      ? markUp(part)
      : 'optional' in part
        ? `{optional:${markUp(part.optional).replace(/\n/g, '{char:a}')}}`
        : 'near' in part
          ? `{near:${part.near} within ${part.within}}`
          : part.pattern === anyText
            ? '{any}'
            : `{pattern:${part.pattern}}`;
  return template.map(text).join('');
}

export function poolData({ items, picks }: Pool): object {
  const isRange =
    items.length > 1 && items.every((item, index) => /^-?\d+$/.test(item) && item === String(Number(items[0]) + index));
  return {
    from: isRange ? `${items[0]}..${items.at(-1)}` : items,
    pick: picks.map((index) => (isRange ? Number(items[index]) : items[index])),
  };
}

/** Text of which the last newline does not count. */
const wholeText = (template: Template): string => templateText(template).replace(/\n$/, '\n\n');

const timeText = (time: number): string => new Date(time).toISOString().replace(/(\.000)?Z$/, '');

export const attachedPath = (data: Uint8Array): string => `files/${bytesToHex(sha256(data)).slice(0, 16)}`;

/** What is printed, where a file holds it. It may be too much for a spec. */
const transcriptFile = ({ paths, turns }: Script): Uint8Array | undefined =>
  paths?.transcript ? bytesOf(turns[0]?.prints?.join('') ?? '') : undefined;

/** The files that `runData` names by path for these runs. They belong in the folder of the spec. */
export function attachmentsOf(runs: Script[]): FileEntry[] {
  const all = runs
    .flatMap((run) => [
      ...Object.values(run.files),
      ...Object.values(run.filesAfter).map((file) => 'bytes' in file && file.bytes),
      run.stdin,
      transcriptFile(run),
    ])
    .filter((data) => data instanceof Uint8Array);
  return [...new Map([...new Set(all)].map((data) => [attachedPath(data), data]))].map(([path, data]) => ({
    path,
    data,
  }));
}

function stageData({ returns, raises, after }: Stage): Record<string, unknown> {
  return {
    ...withoutEmpty({
      raises: raises?.message ? { error: raises.error, message: wholeText(raises.message) } : raises?.error,
      after: mapValues(after, valueData),
    }),
    ...(returns !== undefined && { returns: valueData(returns) }),
  };
}

/** The text of each stage's `call`. */
function stageCalls({ call = [] }: Script): string[] {
  const ends = call.flatMap(({ check }, index) => (check ? [index + 1] : []));
  return ends.map((end, index) =>
    call
      .slice(ends[index - 1] ?? 0, end)
      .map(statementText)
      .join('\n'),
  );
}

function callData(run: Script): Record<string, unknown> {
  if (run.stages.length === 0) return { call: run.call?.map(statementText).join('\n') };
  const calls = stageCalls(run);
  return { stages: run.stages.map((stage, index) => ({ call: calls[index], ...stageData(stage) })) };
}

const typeData = (type: Turn['type']): unknown =>
  typeof type === 'object' && !('from' in type) ? keyText(type) : type;

/** Keys that say nothing are left out. */
export function runData(run: Script): Record<string, unknown> {
  const isExact = run.turns.every(({ prints }) => prints);
  const printed = transcriptFile(run);
  const data = {
    ...callData(run),
    args: run.args,
    variables: mapValues(run.variables, valueData),
    files: mapValues(run.files, (file) => (typeof file === 'object' && file ? { path: attachedPath(file) } : file)),
    now: run.now === undefined ? undefined : timeText(run.now),
    stdin: run.stdin && (Array.isArray(run.stdin) ? stdinText(run) : { path: attachedPath(run.stdin) }),
    draws: run.draws.map(poolData),
    ignore: run.ignore,
    transcript: printed
      ? { path: attachedPath(printed) }
      : isExact
        ? writeTranscript(
            run.turns.map(({ prints = [], type }) => ({
              marked: templateText(prints),
              typed: type as string | Key | undefined,
            })),
          )
        : undefined,
    // A turn of exact text cannot be written among free ones, but all of it can be required.
    turns: isExact
      ? undefined
      : run.turns.map(({ prints = [], shows, never, message, type, optional }) =>
          withoutEmpty({
            shows: [...shows, ...prints.filter((part) => typeof part === 'string')],
            never,
            message,
            optional,
            type: typeData(type),
          }),
        ),
    ending: run.ending === 'ends' ? undefined : run.ending,
    exit: run.exit,
    stderr: run.stderr && wholeText(run.stderr),
    outcomes: run.outcomes?.map(valueData),
    after: mapValues(run.after, valueData),
    calls: run.calls,
    closesFiles: run.closesFiles || undefined,
    filesAfter: mapValues(run.filesAfter, (file) =>
      'text' in file ? `${templateText(file.text)}\n` : 'bytes' in file ? { equals: attachedPath(file.bytes) } : file,
    ),
  };
  return {
    ...withoutEmpty({ ...data, transcript: data.transcript || undefined }),
    ...(run.returns !== undefined && { returns: valueData(run.returns) }),
  };
}

function withoutEmpty(data: Record<string, unknown>): Record<string, unknown> {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(data).filter(([, value]) => !isEmpty(value)));
}

/** YAML in the style of the bundled specs: values and short lists on one line. With `flow`, all is on one line. */
export function toYaml(data: unknown, flow = false): string {
  const document = new Document(data, { aliasDuplicateObjects: false, flow });
  visit(document, {
    Collection(_, node, path) {
      const keys = path.flatMap((parent) => ('key' in parent ? [String(parent.key)] : []));
      const isInline =
        keys.some((key) =>
          /^(returns|raises|shows|never|after|variables|outcomes|args|ignore|pick|from|calls)$/.test(key),
        ) ||
        (keys.at(-1) === 'draws' && !('key' in (path.at(-1) ?? {})));
      if (isInline) node.flow = true;
    },
    Scalar(_, node) {
      if (flow && typeof node.value === 'string' && node.value.includes('\n')) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    blockQuote: 'literal',
    doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY,
  });
}
