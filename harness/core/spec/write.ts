/** Turns loaded cases back into the keys of a spec file. */
import { Document, Scalar, visit } from 'yaml';
import { anyText, type Pool, type Script, type Template } from '../model/assignment.js';
import type { Statement } from '../model/job.js';
import type { Expected, Value } from '../model/value.js';
import { markUp, writeTranscript } from './template.js';

const mapValues = <T>(record: Record<string, T>, change: (value: T) => unknown): Record<string, unknown> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** A value as the yaml library must be given it. */
export function valueData(value: Expected): unknown {
  if (typeof value === 'string')
    return value === 'None' ? Object.assign(new Scalar(value), { type: 'QUOTE_SINGLE' }) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(valueData);
  if ('$map' in value) return new Map(value.$map.map(([key, item]) => [valueData(key), valueData(item)]));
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
  return '$tuple' in value ? `(${all(value.$tuple)})` : '$float' in value ? value.$float : JSON.stringify(value);
}

function statementText(statement: Statement): string {
  const right =
    'callee' in statement
      ? `${statement.callee}(${statement.args.map((arg) => ('name' in arg ? arg.name : literal(arg.value))).join(', ')})`
      : 'name' in statement
        ? statement.name
        : literal(statement.value);
  return statement.target ? `${statement.target} = ${right}` : right;
}

function templateText(template: Template): string {
  const text = (part: Template[number]): string =>
    typeof part === 'string'
      ? markUp(part)
      : 'optional' in part
        ? `{optional:${markUp(part.optional).replace(/\n/g, '{char:a}')}}`
        : 'near' in part
          ? `{near:${part.near}}`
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

/** Keys that say nothing are left out. */
export function runData(run: Script): Record<string, unknown> {
  const isExact = run.turns.every(({ prints }) => prints);
  const data = {
    call: run.call?.map(statementText).join('\n'),
    args: run.args,
    variables: mapValues(run.variables, valueData),
    files: run.files,
    draws: run.draws.map(poolData),
    ignore: run.ignore,
    transcript: isExact
      ? writeTranscript(
          run.turns.map(({ prints = [], type }) => ({
            marked: templateText(prints),
            typed: type as string | undefined,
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
            type,
          }),
        ),
    ending: run.ending === 'ends' ? undefined : run.ending,
    exit: run.exit,
    outcomes: run.outcomes?.map(valueData),
    after: mapValues(run.after, valueData),
    calls: run.calls,
    closesFiles: run.closesFiles || undefined,
    filesAfter: mapValues(run.filesAfter, (file) => ('text' in file ? `${templateText(file.text)}\n` : file)),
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
        keys.some((key) => /^(returns|after|variables|outcomes|args|ignore|pick|from|calls)$/.test(key)) ||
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
