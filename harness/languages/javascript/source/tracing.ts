/** Makes a source tell hook/portable/tracer.cjs of each statement, call, return and throw. Only a traced run gets it. */
import type { AnyNode, Function as FunctionNode, Node } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { traceLimits } from '../../../core/model/trace.js';
import { type Edits, probe } from './edits.js';
import { isFunction, isLoop, Names, type Variable } from './names.js';
import { lineOf, type Parsed } from './parse.js';

const json = JSON.stringify;
/** Each function keeps the tracer's record of its call in this variable. */
const call = '__call';
const tell = (method: string, ...args: unknown[]): string => `${probe}.${method}(${[call, ...args]})`;
const rethrow = `}catch(__thrown){${tell('throws', '__thrown')};throw __thrown}`;

const isFor = ({ type }: AnyNode): boolean => type.startsWith('For');
/** The place just before a loop, where its own variables do not exist: a copy of a node is no scope. */
const outside = (path: AnyNode[]): AnyNode[] => [...path.slice(0, -1), { ...path.at(-1) } as AnyNode];
const isDirective = (node: AnyNode): boolean => 'directive' in node;

function isStep(node: AnyNode, parent: AnyNode): boolean {
  if (node.type === 'VariableDeclaration')
    return !onlyDefines(node) && !(isFor(parent) && 'body' in parent && parent.body !== node);
  return node.type.endsWith('Statement') && !/^(Block|Empty|Labeled|Try|While|DoWhile)/.test(node.type);
}

/** Such a statement is no more a step than a function's declaration is. */
const onlyDefines = (node: AnyNode & { type: 'VariableDeclaration' }): boolean =>
  node.declarations.every(({ init }) => init && /Function|Class/.test(init.type));

function isData({ declaration }: Variable): boolean {
  let value = declaration.type === 'VariableDeclarator' ? declaration.init : declaration;
  while (value?.type === 'MemberExpression') value = value.object;
  if (value?.type === 'CallExpression') return !(value.callee.type === 'Identifier' && value.callee.name === 'require');
  return !/Function|Class|Import/.test(value?.type ?? '');
}

function nameOf(path: AnyNode[]): string {
  const [node, parent, , holder] = path.toReversed();
  const nameIn = (part: AnyNode | null | undefined): string | undefined =>
    part?.type === 'MemberExpression' ? nameIn(part.property) : part && 'name' in part ? part.name : undefined;
  const idOf = (part: AnyNode | undefined) => (part && 'id' in part ? nameIn(part.id) : undefined);
  if (parent?.type === 'MethodDefinition' && parent.kind === 'constructor') return idOf(holder) ?? 'constructor';
  const key = parent && ('key' in parent ? parent.key : parent.type === 'AssignmentExpression' ? parent.left : null);
  return (
    idOf(node) ?? nameIn(key) ?? (parent?.type === 'VariableDeclarator' ? idOf(parent) : undefined) ?? '(anonymous)'
  );
}

class Tracing {
  private readonly names: Names;
  private readonly mentioned = new Map<AnyNode, Set<string>>();

  constructor(
    private readonly file: string,
    private readonly parsed: Parsed,
    private readonly edits: Pick<Edits, 'insert' | 'wrap'>,
  ) {
    this.names = new Names(parsed.tree);
  }

  run(): void {
    const { text, tree } = this.parsed;
    const first = tree.body.find((node) => !isDirective(node));
    if (!first) return;
    this.edits.insert(first.start, `;var ${call}=${probe}.begins(${json({ file: this.file })});`);
    const paths: AnyNode[][] = [];
    fullAncestor(tree, (_, __, path) => paths.push([...path]));
    // What holds a node must come before it, to be wrapped outside it.
    for (const path of paths.reverse()) this.visit(path);
    this.edits.insert(text.length, `;${tell('ends')};`);
  }

  private visit(path: AnyNode[]): void {
    const { edits } = this;
    const [node, parent] = path.toReversed();
    if (!node || !parent || isDirective(node)) return;
    if (isFunction(node)) this.visitFunction(node, path);
    if (isStep(node, parent))
      this.precede(path, `${this.line(node, isFor(node) ? outside(path) : path)};${this.leaving(node, path)}`);
    switch (node.type) {
      case 'WhileStatement':
      case 'DoWhileStatement':
        edits.wrap(node.test, `${this.line(node.type === 'WhileStatement' ? node : node.test, path)},`);
        break;
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement': {
        // Each pass has variables of its own.
        const sees = tell('sees', this.readers(path));
        if (node.type === 'ForStatement' && node.test) edits.wrap(node.test, `${sees},`);
        edits.wrap(node.body, `{${sees};`, `;${this.line(node, path)}}`);
        break;
      }
      case 'TryStatement':
        edits.wrap(node.block, '{try{', `${rethrow}}`);
        break;
      case 'ReturnStatement':
        if (node.argument) this.pass(node.argument, 'returns');
        break;
      case 'AwaitExpression':
      case 'YieldExpression':
        this.pass(node, 'resumes');
        if (node.argument)
          this.pass(node.argument, node.type === 'YieldExpression' && !node.delegate ? 'returns' : 'pauses');
    }
  }

  private visitFunction(node: AnyNode & FunctionNode, path: AnyNode[]): void {
    const { body } = node;
    const parent = path.at(-2);
    const gives = !(parent?.type === 'MethodDefinition' && (parent.kind === 'constructor' || parent.kind === 'set'));
    const place = json({ file: this.file, function: nameOf(path), line: lineOf(node), gives });
    const begins = `const ${call}=${probe}.begins(${place},${this.readers(path)});try{`;
    if (body.type === 'BlockStatement') {
      this.edits.insert(body.body.find((item) => !isDirective(item))?.start ?? body.end - 1, `;${begins}`);
      this.edits.insert(body.end - 1, `;${tell('ends')}${rethrow}`);
      return;
    }
    // The body may be in brackets, which are no part of its node.
    const whole = { start: this.parsed.text.lastIndexOf('=>', body.start - 2) + 2, end: node.end } as Node;
    this.edits.wrap(whole, `{${begins}${this.line(body, path)};return ${probe}.returns(${call},(`, `))${rethrow}}`);
  }

  /** Shows the tracer a value, which it gives back. */
  private pass(node: AnyNode, method: string): void {
    this.edits.wrap(node, `${probe}.${method}(${call},(`, '))');
  }

  /** What a jump must tell before it leaves. */
  private leaving(node: AnyNode, path: AnyNode[]): string {
    if (node.type === 'ReturnStatement' && !node.argument) return `${tell('returns')};`;
    if (node.type !== 'ContinueStatement') return '';
    const label = path.findLastIndex(
      (item) => item.type === 'LabeledStatement' && item.label.name === node.label?.name,
    );
    const loop = node.label ? path.slice(label).find(isLoop) : path.findLast(isLoop);
    return loop && isFor(loop) ? `${this.line(loop, path)};` : '';
  }

  /** Puts statements before the one at the end of `path`, and before its labels or its `export`. */
  private precede(path: AnyNode[], text: string): void {
    const holder = path.slice(0, -1).findLastIndex(({ type }) => !/^(Labeled|Export)/.test(type));
    const [parent, statement] = path.slice(holder) as [AnyNode, AnyNode];
    if (/Block|Program|SwitchCase/.test(parent.type)) this.edits.insert(statement.start, `;${text}`);
    else this.edits.wrap(statement, `{${text}`, '}');
  }

  private line(node: AnyNode, path: AnyNode[]): string {
    return tell('line', lineOf(node), this.readers(path));
  }

  /**
   * Code for two objects of functions that read variables: the function's own, and the others that it names.
   * The tracer keeps them until the line is over, when they may be out of reach.
   */
  private readers(path: AnyNode[]): string {
    const start = Math.max(0, path.findLastIndex(isFunction));
    const [owner, node] = [path[start], path.at(-1)] as [AnyNode, AnyNode];
    const mentioned = this.mentioned.get(owner) ?? new Set(this.names.mentionsIn(owner).map(({ name }) => name));
    this.mentioned.set(owner, mentioned);
    const loop = path.slice(start).find(isLoop);
    const isOwn = (variable: Variable): boolean => path.indexOf(variable.owner) >= start;
    const isDeclared = ({ declaration, isHoisted }: Variable): boolean =>
      declaration.start < (isHoisted && loop ? loop.end : 'body' in node ? (node.body as Node).start : node.end);
    const visible = this.names.isDynamic ? [] : this.names.visibleAt(path).filter(isData);
    const own = visible.filter((variable) => isOwn(variable) && isDeclared(variable)).map(({ name }) => name);
    if (start > 0 && mentioned.has('this')) own.unshift('this');
    const outer = visible
      .filter((variable) => !isOwn(variable) && mentioned.has(variable.name))
      .map(({ name }) => name);
    const read = (names: string[]): string => `{${names.map((name) => `[${json(name)}]:()=>${name}`)}}`;
    const { variables: most } = traceLimits;
    return `[${read(own.slice(-most))},${read(outer.slice(0, Math.max(0, most - own.length)))}]`;
  }
}

export function addTracing(file: string, parsed: Parsed, edits: Edits): void {
  // By these marks the tracer gives a function's text back as it was written.
  const marked = (text = ''): string => ` /*<trace*/${text}/*trace>*/`;
  new Tracing(file, parsed, {
    insert: (offset, text) => edits.insert(offset, marked(text)),
    wrap: (node, before, after) => edits.wrap(node, marked(before), marked(after)),
  }).run();
}
