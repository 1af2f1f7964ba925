/** Opens a script's top level to the hook, by insertions that keep every line where it was. */
import { type AnyNode, type Node, type Program, parse } from 'acorn';
import { full } from 'acorn-walk';
import { type FileEntry, textOf } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';

export interface ParsedSource {
  text: string;
  tree: Program;
  isModule: boolean;
}

const hook = 'globalThis.__stepgrade';
const reads = /^(question\w*|prompt\w*|keyIn\w*|readSync|on|once|ask)$/;

export function parseScript({ path, data }: FileEntry, declaredModule: boolean): ParsedSource | Fault {
  const text = textOf(data);
  const kinds = path.endsWith('.mjs')
    ? [true]
    : path.endsWith('.cjs')
      ? [false]
      : declaredModule
        ? [true]
        : [false, true];
  const errors: { message: string; pos: number; loc?: { line: number } }[] = [];
  for (const isModule of kinds) {
    try {
      const options = {
        ecmaVersion: 'latest',
        sourceType: isModule ? 'module' : 'script',
        allowReturnOutsideFunction: !isModule,
        locations: true,
      } as const;
      return { text, isModule, tree: parse(text, options) };
    } catch (error) {
      errors.push(error as (typeof errors)[number]);
    }
  }
  const [furthest] = errors.sort((a, b) => b.pos - a.pos);
  return {
    kind: 'syntax',
    message: furthest?.message.replace(/ \(\d+:\d+\)$/, '') ?? '',
    at: { file: path, line: furthest?.loc?.line ?? 1 },
  };
}

/** The names that a piece of code mentions. `while` stands for a loop that may never end, and `()` for a read. */
function namesIn(node: Node): string[] {
  const names: string[] = [];
  full(node, (inner: AnyNode) => {
    if (inner.type === 'Identifier') names.push(inner.name);
    else if (inner.type === 'MemberExpression' && inner.property.type === 'Identifier') names.push(inner.property.name);
    else if (inner.type === 'WhileStatement' || inner.type === 'DoWhileStatement') names.push('while');
    else if (inner.type === 'ForOfStatement' && inner.await) names.push('()');
    else if (inner.type === 'CallExpression') {
      const callee = inner.callee.type === 'MemberExpression' ? inner.callee.property : inner.callee;
      if (callee.type === 'Identifier' && reads.test(callee.name)) names.push('()');
    }
  });
  return names;
}

const isFunction = (node: AnyNode): boolean => /Function|Class/.test(node.type);
const isEmpty = (node: AnyNode): boolean =>
  /Function/.test(node.type) && 'body' in node && (node.body as { body?: unknown[] }).body?.length === 0;

export function instrument({ text, tree }: ParsedSource): string {
  const statements = tree.body.map(
    (node): AnyNode =>
      (node.type === 'ExportNamedDeclaration' && node.declaration) ||
      (node.type === 'ExportDefaultDeclaration' &&
        node.declaration.type === 'FunctionDeclaration' &&
        node.declaration) ||
      node,
  );
  const bindings = statements.flatMap((node): { name: string; value: AnyNode; hoisted: boolean }[] => {
    if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id)
      return [{ name: node.id.name, value: node, hoisted: node.type === 'FunctionDeclaration' }];
    if (node.type !== 'VariableDeclaration') return [];
    return node.declarations.flatMap(({ id, init }) =>
      id.type === 'Identifier' && init ? [{ name: id.name, value: init, hoisted: false }] : [],
    );
  });
  const functions = bindings.filter(({ value }) => isFunction(value));
  const mentions = new Map(functions.map(({ name, value }) => [name, namesIn(value)]));
  const reached = (node: Node): string[] => {
    const names = new Set(namesIn(node));
    for (const name of names) for (const other of mentions.get(name) ?? []) names.add(other);
    return [...names];
  };

  const insertions: [number, string][] = [];
  for (const { name, value, hoisted } of bindings) {
    if (hoisted || value.type === 'ClassDeclaration') continue;
    const starts = !isFunction(value) && reached(value).includes('()');
    insertions.push(
      [value.start, `${hook}.bind("${name}",${starts ? `${hook}.loading?undefined:` : ''}(`],
      [value.end, '))'],
    );
  }
  for (const node of statements) {
    if (/Declaration/.test(node.type) || /^(module\.)?exports\b/.test(text.slice(node.start, node.end))) continue;
    const starts = reached(node).some(
      (name) =>
        name === '()' || (mentions.has(name) && (/^(main|run)$/.test(name) || mentions.get(name)?.includes('while'))),
    );
    if (starts) insertions.push([node.start, `;if(!${hook}.loading){`], [node.end, '}']);
  }
  const facts = Object.fromEntries(functions.map(({ name, value, hoisted }) => [name, factsOf(value, hoisted)]));
  // A directive such as "use strict" must stay first.
  const first = tree.body.find((node) => !('directive' in node));
  insertions.unshift([
    first?.start ?? text.length,
    `${first ? '' : '\n'};${hook}.enter((__code,__value)=>eval(__code),${JSON.stringify(facts)});`,
  ]);
  return insertions
    .sort((a, b) => a[0] - b[0])
    .reduceRight((result, [offset, addition]) => result.slice(0, offset) + addition + result.slice(offset), text);
}

function factsOf(node: AnyNode, hoisted: boolean): object {
  return { line: node.loc?.start.line, hoisted, empty: isEmpty(node) };
}
