/** Which variable a name means, at each place of a source. */
import type { AnyNode, Function as FunctionNode, Pattern, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';

export interface Variable {
  name: string;
  /** What first declares it. For a global one that is only assigned, that is the assignment. */
  declaration: AnyNode;
  /** The function that it belongs to, or the top level. */
  owner: AnyNode;
  /** It can be read before its declaration has run. */
  isHoisted: boolean;
}

/** A name in the source. `path` leads from the top of the file down to it. */
export interface Mention {
  name: string;
  path: AnyNode[];
}

export const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => node.type.includes('Function');
export const isLoop = ({ type }: AnyNode): boolean => /^(While|DoWhile|For\w*)Statement$/.test(type);
const isOwner = (node: AnyNode): boolean => isFunction(node) || node.type === 'Program' || node.type === 'StaticBlock';
const isScope = (node: AnyNode): boolean =>
  isOwner(node) || isLoop(node) || /^(Block|Switch)Statement$/.test(node.type);

export function namesIn(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((item) => namesIn(item.type === 'Property' ? item.value : item));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function assignedBy(node: AnyNode): string[] {
  if (node.type === 'UpdateExpression') return namesIn(node.argument as Pattern);
  const assigns = node.type === 'AssignmentExpression' || node.type === 'ForInStatement';
  return assigns || node.type === 'ForOfStatement' ? namesIn(node.left as Pattern) : [];
}

export class Names {
  /** With `with` or `eval`, only a run can tell what a name means. */
  isDynamic = false;
  private readonly scopes = new Map<AnyNode, Map<string, Variable>>();
  private readonly mentions: Mention[] = [];
  /** How often each name is declared or assigned, in any scope. */
  private readonly writes = new Map<string, number>();

  constructor(tree: Program) {
    const assignments: { name: string; path: AnyNode[] }[] = [];
    fullAncestor(tree, (node, _, path) => {
      this.declareAll(node, path);
      for (const name of assignedBy(node)) assignments.push({ name, path: [...path] });
      const name = node.type === 'Identifier' ? node.name : node.type === 'ThisExpression' ? 'this' : undefined;
      if (name) this.mentions.push({ name, path: [...path] });
      this.isDynamic ||= node.type === 'WithStatement' || name === 'eval';
    });
    for (const { name, path } of assignments) {
      if (this.find(name, path)) this.count(name);
      else this.declare([name], path.at(-1) as AnyNode, [tree], false);
    }
  }

  /** Nothing for a global of the language's, or a name that is unknown. */
  find(name: string, path: AnyNode[]): Variable | undefined {
    return path.map((node) => this.scopes.get(node)?.get(name)).findLast(Boolean);
  }

  /** The variables that can be named there, the outermost first. */
  visibleAt(path: AnyNode[]): Variable[] {
    return [...new Map(path.flatMap((node) => [...(this.scopes.get(node) ?? [])])).values()];
  }

  /** Those of `this` too. */
  mentionsIn(node: AnyNode): Mention[] {
    return this.mentions.filter(({ path }) => path.includes(node));
  }

  /** Whether one declaration is all that ever gives a value to a variable of this name. */
  isSetOnce(name: string): boolean {
    return this.writes.get(name) === 1;
  }

  private declareAll(node: AnyNode, path: AnyNode[]): void {
    const upTo = (fits: (node: AnyNode) => boolean): AnyNode[] =>
      path.slice(0, path.slice(0, -1).findLastIndex(fits) + 1);
    if (node.type === 'VariableDeclaration') {
      const isHoisted = node.kind === 'var';
      for (const item of node.declarations)
        this.declare(namesIn(item.id), item, upTo(isHoisted ? isOwner : isScope), isHoisted);
    }
    const names = node.type === 'ImportDeclaration' ? node.specifiers.map(({ local }) => local.name) : [];
    if (isFunction(node) || node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
      names.push(...namesIn(node.id));
    this.declare(names, node, node.type.endsWith('Declaration') ? upTo(isScope) : path, false);
    if (isFunction(node)) for (const item of node.params) this.declare(namesIn(item), item, path, false);
    if (node.type === 'CatchClause' && node.param) this.declare(namesIn(node.param), node.param, path, false);
  }

  /** `path` leads to their scope. */
  private declare(names: string[], declaration: AnyNode, path: AnyNode[], isHoisted: boolean): void {
    for (const name of names) {
      const [scope, owner] = [path.at(-1), path.findLast(isOwner)] as [AnyNode, AnyNode];
      const variables = this.scopes.get(scope) ?? new Map<string, Variable>();
      this.scopes.set(scope, variables);
      if (!variables.has(name)) variables.set(name, { name, declaration, owner, isHoisted });
      this.count(name);
    }
  }

  private count(name: string): void {
    this.writes.set(name, (this.writes.get(name) ?? 0) + 1);
  }
}
