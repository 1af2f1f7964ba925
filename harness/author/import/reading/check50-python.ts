/**
 * Reads check50's checks from their syntax tree. It follows names, lists, loops over lists and helper functions, and
 * refuses whatever would depend on what the program does. None of the code is run.
 */
import { extname } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode, treeOf } from '../../../core/source/tree.js';
import { decode } from '../../../core/support/decode.js';
import { clip, escapeRegExp } from '../../../core/support/text.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { type At, fileAt, type Remark } from '../draft.js';
import type { Action } from './check50-runs.js';
import { Unsayable } from './commands.js';
import { Broken } from './data-file.js';
import { stringIn } from './python-text.js';

export interface Process {
  command: string;
  actions: Action[];
}

export interface Check {
  at: At;
  name: string;
  /** The check that must pass first. */
  after?: Check | undefined;
  /** A compilation is one with no actions. */
  processes: Process[];
  includes: string[];
  refusal?: Unsayable;
}

/** A number is kept as Python prints it. `name` is something imported, such as `check50.EOF`. */
type Value =
  | string
  | boolean
  | null
  | Value[]
  | { number: string }
  | { name: string }
  | { file: string }
  | { definition: TreeNode }
  | Process;
type Scope = Map<string, Value>;

const has = <Key extends string>(value: Value | undefined, key: Key): value is Extract<Value, Record<Key, unknown>> =>
  typeof value === 'object' && value !== null && key in value;

const refused = (node: TreeNode): Unsayable =>
  new Unsayable(`It is more than a plain chain of calls: ${clip(node.text.split('\n')[0] ?? '', 60)}`, node.line);

const most = { steps: 20_000, depth: 200, text: 2 ** 16 };

/** Works out the statements of one check, or of the top level. */
class Reader {
  readonly processes: Process[] = [];
  readonly includes: string[] = [];
  private steps = 0;
  private depth = 0;

  constructor(
    private readonly globals: Scope,
    private readonly files: FileEntry[],
  ) {}

  /** Gives what a `return` gave, if there was one. */
  block(body: TreeNode | undefined, scope: Scope): { value: Value } | undefined {
    for (const statement of partsOf(body)) {
      const returned = this.statement(statement, scope);
      if (returned) return returned;
    }
    return undefined;
  }

  statement(node: TreeNode, scope: Scope): { value: Value } | undefined {
    const [first] = partsOf(node);
    if (node.kind === 'return_statement') return { value: first ? this.value(first, scope) : null };
    if (node.kind === 'for_statement') {
      const [items, name] = [this.value(fieldOf(node, 'right') as TreeNode, scope), fieldOf(node, 'left')];
      if (!Array.isArray(items) || name?.kind !== 'identifier' || fieldOf(node, 'alternative')) throw refused(node);
      for (const item of items) {
        const returned = this.block(fieldOf(node, 'body'), scope.set(name.text, item));
        if (returned) return returned;
      }
    } else if (node.kind === 'function_definition') scope.set(fieldOf(node, 'name')?.text ?? '', { definition: node });
    else if (node.kind === 'import_statement' || node.kind === 'import_from_statement') imported(node, scope);
    else if (node.kind === 'expression_statement' && first?.kind === 'assignment') {
      const [name, right] = [fieldOf(first, 'left'), fieldOf(first, 'right')];
      if (name?.kind !== 'identifier' || !right) throw refused(node);
      scope.set(name.text, this.value(right, scope));
    } else if (node.kind === 'expression_statement' && first) this.value(first, scope);
    else if (node.kind !== 'pass_statement') throw refused(node);
    return undefined;
  }

  value(node: TreeNode, scope: Scope): Value {
    if (++this.steps > most.steps || ++this.depth > most.depth)
      throw new Unsayable('It is too long to follow.', node.line);
    const value = this.worked(node, scope);
    if (value === undefined || (typeof value === 'string' && value.length > most.text)) throw refused(node);
    this.depth--;
    return value;
  }

  private worked(node: TreeNode, scope: Scope): Value | undefined {
    const field = (name: string): Value => this.value(fieldOf(node, name) as TreeNode, scope);
    switch (node.kind) {
      case 'string':
      case 'concatenated_string':
        return stringIn(node, (expression, format) => textOf(this.value(expression, scope), expression, format));
      case 'integer':
      case 'float':
      case 'unary_operator':
        return numberOf(node.text);
      case 'true':
      case 'false':
        return node.kind === 'true';
      case 'none':
        return null;
      case 'list':
      case 'tuple':
        return partsOf(node).map((item) => this.value(item, scope));
      case 'parenthesized_expression':
        return this.value(partsOf(node)[0] as TreeNode, scope);
      case 'identifier':
        return [scope, this.globals].find((names) => names.has(node.text))?.get(node.text) ?? builtin(node.text);
      case 'subscript': {
        const [list, index] = [field('value'), field('subscript')];
        return Array.isArray(list) && has(index, 'number') ? list.at(Number(index.number)) : undefined;
      }
      case 'binary_operator': {
        const [left, right] = [field('left'), field('right')];
        const isJoined =
          fieldOf(node, 'operator')?.text === '+' && typeof left === 'string' && typeof right === 'string';
        return isJoined ? left + right : undefined;
      }
      case 'attribute': {
        const owner = field('object');
        return has(owner, 'name') ? { name: `${owner.name}.${fieldOf(node, 'attribute')?.text}` } : undefined;
      }
      default:
        return node.kind === 'call' ? this.call(node, scope) : undefined;
    }
  }

  private call(node: TreeNode, scope: Scope): Value | undefined {
    const callee = fieldOf(node, 'function') as TreeNode;
    const isMethod = callee.kind === 'attribute';
    const owner = this.value(isMethod ? (fieldOf(callee, 'object') as TreeNode) : callee, scope);
    const method = isMethod ? (fieldOf(callee, 'attribute')?.text ?? '') : '';
    const args = new Arguments(node, (part) => this.value(part, scope));
    if (has(owner, 'actions')) return act(owner, method, args);
    if (has(owner, 'file')) return method === 'read' && args.all.length === 0 ? owner.file : undefined;
    if (has(owner, 'name')) return this.library(isMethod ? `${owner.name}.${method}` : owner.name, args);
    if (typeof owner === 'string' && method === 'join' && Array.isArray(args.all[0]))
      return args.all[0].map((item) => textOf(item, node)).join(owner);
    if (!has(owner, 'definition') || isMethod) return undefined;
    const own: Scope = new Map();
    for (const [index, parameter] of partsOf(fieldOf(owner.definition, 'parameters')).entries()) {
      const [name, usual] = [(fieldOf(parameter, 'name') ?? parameter).text, fieldOf(parameter, 'value')];
      const given = args.get(index, name);
      if (given === undefined && !usual) return undefined;
      own.set(name, given === undefined ? this.value(usual as TreeNode, this.globals) : given);
    }
    return this.block(fieldOf(owner.definition, 'body'), own)?.value ?? null;
  }

  private library(name: string, args: Arguments): Value | undefined {
    const texts = (): string[] => args.all.map((item) => textOf(item, args.node));
    const start = (command: string): Process =>
      this.processes[this.processes.push({ command, actions: [] }) - 1] as Process;
    switch (name) {
      case 'check50.run':
        return args.all.length + args.named.size === 1 ? start(args.text(0, 'command')) : undefined;
      case 'check50.c.compile': {
        const program = args.named.has('exe_name')
          ? args.text(-1, 'exe_name')
          : texts()[0]?.slice(0, -extname(texts()[0] ?? '').length);
        start(`cc ${texts().join(' ')} -o ${program}${args.named.get('lcs50') ? ' -lcs50' : ''}`);
        return null;
      }
      case 'check50.include':
        this.includes.push(...texts());
        return null;
      case 'check50.exists':
        // After a run, it asks for a file that the program makes.
        return this.processes.length === 0 ? null : undefined;
      case 'check50.log':
        return null;
      case 'check50.regex.decimal':
        return decimal(args.text(0, 'number'));
      case 're.escape':
        return escapeRegExp(args.text(0, 'pattern'));
      case 'str':
        return args.text(0, 'object');
      case 'open': {
        const file = fileAt(this.files, args.text(0, 'file'));
        return file && { file: decode(file.data).replace(/\r\n?/g, '\n') };
      }
      default:
        return undefined;
    }
  }
}

class Arguments {
  readonly all: Value[] = [];
  readonly named = new Map<string, Value>();

  constructor(
    readonly node: TreeNode,
    evaluate: (node: TreeNode) => Value,
  ) {
    for (const part of partsOf(fieldOf(node, 'arguments'))) {
      if (part.kind !== 'keyword_argument') this.all.push(evaluate(part));
      else this.named.set(fieldOf(part, 'name')?.text ?? '', evaluate(fieldOf(part, 'value') as TreeNode));
    }
  }

  get(index: number, name: string): Value | undefined {
    return this.named.has(name) ? this.named.get(name) : this.all[index];
  }

  text(index: number, name: string): string {
    return textOf(this.get(index, name), this.node);
  }
}

const builtin = (name: string): Value | undefined => (name === 'str' || name === 'open' ? { name } : undefined);
const isEnd = (value: Value | undefined): boolean =>
  has(value, 'name') && /^(check50|pexpect[.\w]*)\.EOF$/.test(value.name);

/** That number, and not a part of another. */
const decimal = (text: string): string =>
  `${text.startsWith('-') ? '' : '(?<![\\d\\-])'}${escapeRegExp(text)}(?!\\.?\\d)`;

function numberOf(text: string): Value | undefined {
  if (!/^-?\d{1,15}(\.\d{0,4})?$/.test(text)) return undefined;
  return { number: text.includes('.') && Number.isInteger(Number(text)) ? `${Number(text)}.0` : String(Number(text)) };
}

function textOf(value: Value | undefined, node: TreeNode, format = ''): string {
  const places = /^\.(\d)f$/.exec(format)?.[1];
  // Python and JavaScript round a half in different ways, so only zeros are added.
  if (has(value, 'number') && places && (value.number.split('.')[1] ?? '').length <= Number(places))
    return Number(value.number).toFixed(Number(places));
  const text = has(value, 'number') ? value.number : has(value, 'file') ? value.file : value;
  if (typeof text !== 'string' || format) throw refused(node);
  return text;
}

function imported(node: TreeNode, scope: Scope): void {
  const module = fieldOf(node, 'module_name')?.text;
  for (const part of partsOf(node).filter(({ field }) => field === 'name')) {
    const [path, alias] = [(fieldOf(part, 'name') ?? part).text, fieldOf(part, 'alias')?.text];
    const name = module || alias ? path : (path.split('.')[0] as string);
    scope.set(alias ?? name, { name: module ? `${module}.${name}` : name });
  }
}

/** A method of a process. What it printed and its status are opaque, so that any use of them is refused. */
function act(process: Process, method: string, args: Arguments): Value | undefined {
  const { actions } = process;
  const first = args.get(0, { stdin: 'line', stdout: 'output' }[method] ?? 'code') ?? undefined;
  const text = (): string => textOf(first, args.node);
  if (method === 'reject') actions.push({ kind: 'reject' });
  else if (method === 'stdin')
    actions.push({
      kind: 'type',
      text: isEnd(first) ? undefined : text(),
      isPrompted: args.get(2, 'prompt') !== false,
    });
  else if (method === 'exit' || (method === 'stdout' && first === undefined)) {
    actions.push({ kind: 'exit', status: first === undefined ? undefined : Number(text()) });
    if (first === undefined) return { name: 'the result' };
  } else if (method === 'stdout' && isEnd(first)) actions.push({ kind: 'expect', pattern: undefined, means: '' });
  else if (method === 'stdout') {
    const pattern = has(first, 'number')
      ? decimal(text())
      : args.get(2, 'regex') === false
        ? escapeRegExp(text())
        : text();
    actions.push({ kind: 'expect', pattern, means: textOf(args.get(1, 'str_output') ?? first, args.node) });
  } else if (method !== 'kill') return undefined;
  return process;
}

function docstringOf(definition: TreeNode): string | undefined {
  const text = partsOf(partsOf(fieldOf(definition, 'body'))[0])[0];
  return text?.kind === 'string'
    ? stringIn(text, (node) => node.text)
        .trim()
        .replace(/\s*\n\s*/g, ' ')
    : undefined;
}

export async function checksIn(
  { path: file, data }: FileEntry,
  files: FileEntry[],
  remarks: Remark[],
): Promise<Check[]> {
  const text = decode(data).replace(/\r\n?/g, '\n');
  // The tree of a `SourceFile` has no docstrings, and here they are the checks' names.
  const tree = treeOf((await parserFor('python'))(text), text);
  const error = nodesIn(tree).find(({ kind }) => kind === 'ERROR');
  if (error) throw new Broken({ file, line: error.line }, 'This is not valid Python.');
  const globals: Scope = new Map();
  const attempt = (work: () => unknown): Unsayable | undefined => {
    try {
      return void work();
    } catch (thrown) {
      if (thrown instanceof Unsayable) return thrown;
      throw thrown;
    }
  };
  const statements = partsOf(tree);
  for (const node of statements.filter(({ kind }) => kind !== 'decorated_definition')) {
    const isForeign = node.children.some(({ kind }) => kind === 'wildcard_import');
    const refusal = isForeign ? refused(node) : attempt(() => new Reader(globals, files).statement(node, globals));
    if (refusal)
      remarks.push({ file, line: node.line, text: `${refusal.message}. Any checks that this adds are left out.` });
  }
  const checks = new Map<string, Check>();
  for (const node of statements.filter(({ kind }) => kind === 'decorated_definition')) {
    const definition = fieldOf(node, 'definition') as TreeNode;
    const decorators = partsOf(node).flatMap((part) => (part === definition ? [] : partsOf(part)));
    const marker = decorators.find((call) => /(^|\.)check$/.test(fieldOf(call, 'function')?.text ?? ''));
    if (!marker) continue;
    const id = fieldOf(definition, 'name')?.text ?? '';
    const reader = new Reader(globals, files);
    const other = decorators.find((call) => call !== marker);
    const refusal = other ? refused(other) : attempt(() => reader.block(fieldOf(definition, 'body'), new Map()));
    const after = checks.get(partsOf(fieldOf(marker, 'arguments'))[0]?.text ?? '');
    const { processes, includes } = reader;
    checks.set(id, {
      at: { file, line: node.line },
      name: docstringOf(definition) || id,
      after,
      processes,
      includes,
      ...(refusal && { refusal }),
    });
  }
  return [...checks.values()];
}
