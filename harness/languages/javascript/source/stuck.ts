/**
 * Finds the loops whose whole state lies in variables that can be named in them, and has them show those to
 * hook/portable/stuck.cjs. A loop that may run any code but what is seen here is left to the time limit.
 */
import type { AnyNode, DoWhileStatement, ForStatement, WhileStatement } from 'acorn';
import { full, fullAncestor } from 'acorn-walk';
import { type Edits, probe } from './edits.js';
import { isFunction, Names } from './names.js';
import { lineOf, type Parsed } from './parse.js';

type Loop = WhileStatement | DoWhileStatement | ForStatement;

/** A loop is first looked at after so many passes. */
const firstLook = 256;
const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** These call nothing that they are given, and keep nothing of their own. */
const plainMethods =
  words(`at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf padEnd padStart
  repeat slice split startsWith substr substring toLowerCase toUpperCase trim trimEnd trimStart test toFixed toString
  fill join pop push reverse shift splice unshift add clear delete get has set hasOwnProperty`);
const constants = /^(undefined|NaN|Infinity|Math\.(PI|E)|Number\.(EPSILON|(MAX|MIN)_(VALUE|SAFE_INTEGER)))$/;
const plainFunctions =
  /^(isNaN|isFinite|parse(Int|Float)|BigInt|Boolean|Number|String|(Range|Type)?Error|Math\.(?!random)\w+|Number\.\w+|String\.fromCharCode|Array\.isArray|Object\.keys|console\.log|process\.stdout\.write)$/;
const waysOut = words('constructor prototype __proto__');
const unseen = /Function|Class|Await|Yield|Tagged|Import|Meta|Super/;

/** A counting loop is one that is busy, and is left at full speed. */
export function mayNotEnd(node: AnyNode): node is Loop {
  if (node.type === 'ForStatement') return !(node.test && /Update|Assignment/.test(node.update?.type ?? ''));
  return node.type === 'WhileStatement' || node.type === 'DoWhileStatement';
}

/** `a.b.c`, from the path to `a`. It also gives the node that holds all that. */
function dottedAt(name: string, path: AnyNode[]): { dotted: string; node: AnyNode; holder: AnyNode | undefined } {
  const [node, holder] = path.toReversed() as [AnyNode, AnyNode | undefined];
  return holder?.type === 'MemberExpression' && !holder.computed && 'name' in holder.property
    ? dottedAt(`${name}.${holder.property.name}`, path.slice(0, -1))
    : { dotted: name, node, holder };
}

/** All that one loop can read, change or call. */
class Reach {
  readonly variables = new Set<string>();
  /** The methods that it calls on values. */
  readonly methods = new Set<string>();
  private readonly visited = new Set<AnyNode>();
  private readonly knownCallees = new Set<AnyNode>();

  /** `path` leads to the loop. */
  constructor(
    private readonly names: Names,
    private readonly path: AnyNode[],
  ) {}

  /** Takes in a part of the loop, or a function that it calls. Gives false if some of it cannot be seen. */
  add(code: AnyNode): boolean {
    if (this.visited.has(code)) return true;
    this.visited.add(code);
    let isSeen = this.names.mentionsIn(code).every(({ name, path }) => this.addName(name, path, code));
    full(code, (node) => {
      if (node !== code || !isFunction(node)) isSeen &&= this.allows(node);
    });
    return isSeen;
  }

  private allows(node: AnyNode): boolean {
    if (node.type === 'MemberExpression') {
      const { property, computed } = node;
      return computed || (property.type === 'Identifier' && !waysOut.has(property.name));
    }
    if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return !unseen.test(node.type);
    const { callee } = node;
    if (this.knownCallees.has(callee)) return true;
    const method =
      callee.type === 'MemberExpression' && !callee.computed && 'name' in callee.property && callee.property;
    if (method) this.methods.add(method.name);
    return method !== false && plainMethods.has(method.name);
  }

  private addName(name: string, path: AnyNode[], code: AnyNode): boolean {
    const { dotted, node, holder } = dottedAt(name, path);
    const isCalled = holder !== undefined && 'callee' in holder && holder.callee === node;
    const variable = this.names.find(name, path);
    if (holder === code && isFunction(code) && code.id === node) return true;
    if (name === 'this') return !isFunction(code) && Boolean(this.variables.add(name));
    if (!variable) {
      this.knownCallees.add(node);
      return (isCalled ? plainFunctions : constants).test(dotted);
    }
    const { declaration } = variable;
    // Each pass, or each call, makes it anew.
    if (this.names.find(name, path.slice(0, path.indexOf(code))) !== variable) return true;
    if (this.names.find(name, this.path) !== variable) return false;
    if (!isCalled || dotted !== name) return Boolean(this.variables.add(name));
    const called = declaration.type === 'VariableDeclarator' ? declaration.init : declaration;
    this.knownCallees.add(node);
    if (!called || !isFunction(called) || called.async || called.generator || variable.isHoisted) return false;
    return holder?.type === 'CallExpression' && this.names.isSetOnce(name) && this.add(called);
  }
}

/** The names in the loop's test or, for `while (true)`, in the tests inside it. */
function deciding(loop: Loop, names: Names): string[] {
  const inner: AnyNode[] = [];
  full(loop.body, (node) => node.type === 'IfStatement' && inner.push(node.test));
  const namesOf = (tests: AnyNode[]): string[] =>
    tests.flatMap((test) => names.mentionsIn(test)).map(({ name }) => name);
  const own = namesOf(loop.test ? [loop.test] : []);
  return own.length > 0 ? own : namesOf(inner);
}

export function watchLoops(file: string, { tree }: Parsed, edits: Edits): void {
  let names: Names | undefined;
  const paths: AnyNode[][] = [];
  fullAncestor(tree, (node, _, path) => mayNotEnd(node) && paths.push([...path]));
  // What holds a loop must come before it, to be wrapped outside it.
  for (const path of paths.reverse()) {
    const loop = path.at(-1) as Loop;
    names ??= new Names(tree);
    const reach = new Reach(names, path);
    const parts = [loop.test, loop.type === 'ForStatement' && loop.update, loop.body];
    if (names.isDynamic || !parts.every((part) => !part || reach.add(part))) continue;
    const variables = [...reach.variables];
    const facts = {
      at: { file, line: lineOf(loop) },
      names: variables,
      deciding: [...new Set(deciding(loop, names))].filter((name) => variables.includes(name)),
      methods: [...reach.methods],
    };
    // The count belongs to one run of the loop. No function holds the variables, as that would slow their every use.
    const labelled = path[path.slice(0, -1).findLastIndex(({ type }) => type !== 'LabeledStatement') + 1] as AnyNode;
    edits.wrap(labelled, `{let __left=${firstLook},__watch;`, '}');
    const read = `let __values;try{__values=[${variables}]}catch{}`;
    const look = `__left=${probe}?.watch(__watch??={},${JSON.stringify(facts)},__values)`;
    edits.wrap(loop.body, `{if(--__left===0){${read}${look}|0}`, '}');
  }
}
