/** Opens a file's top level to the hook: its names, and a way to leave out each statement while it is being loaded. */
import type { AnyNode } from 'acorn';
import { type Edits, probe } from './edits.js';
import { namesIn } from './names.js';
import { lineOf, type Parsed } from './parse.js';

const json = JSON.stringify;
/** In a child process or a worker there is no hook, and each probe only gives back its value. */
const withoutHook = `${probe}??=new Proxy({},{get:()=>(_,value)=>value});`;

const isDefinition = ({ type }: AnyNode): boolean => /Function|Class/.test(type);

/** For each name that a statement declares, the code that reads it and, if it can change, the code that writes it. */
function accessorsOf(node: AnyNode): string[] {
  const constant = (name: string): string => `[${json(name)},()=>${name}]`;
  const variable = (name: string): string => `[${json(name)},()=>${name},__value=>{${name}=__value}]`;
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => constant(local.name));
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') return namesIn(node.id).map(variable);
  if (node.type !== 'VariableDeclaration') return [];
  const canChange = node.kind === 'let' || node.kind === 'var';
  return node.declarations.flatMap(({ id }) => namesIn(id)).map(canChange ? variable : constant);
}

/** The line of each function, class and `Class.method` that a statement defines. */
function definitionsOf(node: AnyNode): [string, number][] {
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(definitionsOf);
  const value = node.type === 'VariableDeclarator' ? node.init : node;
  if (!value || !isDefinition(value) || !('id' in node) || node.id?.type !== 'Identifier') return [];
  const { name } = node.id;
  const members = value.type === 'ClassDeclaration' || value.type === 'ClassExpression' ? value.body.body : [];
  const methods = members.flatMap((member): [string, number][] =>
    'key' in member && member.key.type === 'Identifier' ? [[`${name}.${member.key.name}`, lineOf(member)]] : [],
  );
  return [[name, lineOf(node)], ...methods];
}

const assignmentIn = (node: AnyNode) =>
  node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression' ? node.expression : undefined;

export function openTopLevel(file: string, { text, tree }: Parsed, edits: Edits): void {
  // A directive such as "use strict" must stay first.
  const body = tree.body.filter((node) => !('directive' in node));
  const statements = body.map((node): AnyNode => ('declaration' in node && node.declaration) || node);
  const isRun = (node: AnyNode): boolean => node.type.endsWith('Statement') && node.type !== 'EmptyStatement';
  const last = statements.findLast(
    (node) => (isRun(node) && !assignmentIn(node)) || node.type === 'VariableDeclaration',
  );

  const skips = (node: AnyNode, role: string): string =>
    `${probe}.skips(${json([`${file}:${node.start}`, role, { file, line: lineOf(node) }])})`;
  const bind = (name: string, value: AnyNode): void => {
    edits.wrap(value, `${probe}.bind(${json([file, name])},`, ')');
    // A function with no name of its own takes that of a property, as it would have taken the variable's.
    if (isDefinition(value)) edits.wrap(value, `{[${json(name)}]:`, `}[${json(name)}]`);
    else edits.wrap(value, '(', ')');
  };

  for (const [index, node] of statements.entries()) {
    const assignment = assignmentIn(node);
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        if (id.type === 'Identifier' && init) bind(id.name, init);
        if (id.type === 'Identifier' && !init && node.kind === 'let')
          edits.wrap(id, '', `=${probe}.bind(${json([file, id.name])})`);
        const nothing = id.type === 'Identifier' ? 'void 0' : '[]';
        if (init && !isDefinition(init)) edits.wrap(init, `${skips(init, 'binds')}?${nothing}:(`, ')');
      }
    } else if (isRun(node)) {
      edits.wrap(node, `;if(!${skips(node, assignment ? 'binds' : node === last ? 'last' : 'other')})`);
      if (assignment?.operator === '=' && assignment.left.type === 'Identifier')
        bind(assignment.left.name, assignment.right);
    } else if (body[index]?.type === 'ExportDefaultDeclaration' && !isDefinition(node) && node.type !== 'Identifier') {
      edits.wrap(node, `${skips(node, 'binds')}?void 0:(`, ')');
    }
  }

  const [first] = body;
  if (!first) return;
  const [names, lines] = [statements.flatMap(accessorsOf), statements.flatMap(definitionsOf)];
  edits.insert(first.start, `;${withoutHook}${probe}.enter(${json(file)},[${names}],${json(lines)});`);
  edits.insert(text.length, `\n;${probe}.leave();`);
}
