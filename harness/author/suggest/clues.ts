/** What the solution's code says of its input: the names that hold it, their types, and what they are compared with. */
import { Outline } from '../../core/diagnose/outline.js';
import type { Language } from '../../core/model/language.js';
import type { Location, Place } from '../../core/model/location.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { fieldOf, isName, nodesIn, partsOf, type TreeNode } from '../../core/source/tree.js';
import { type Clues, distinct, type Scalar } from './shapes/shape.js';

type Node = TreeNode | undefined;
type Said = Pick<Clues, 'compared' | 'numbers' | 'lengths' | 'texts' | 'declared' | 'meets'>;

interface Comparison {
  variables: string[];
  /** Those whose length it is about. */
  measured?: string[];
  constants: Scalar[];
  isOfSize: boolean;
}

const comparing = /^([<>]=?|[=!]=|in|not in)$/;
const comparingCall =
  /^(equals(IgnoreCase)?|str(n?case|n)?cmp|compare(To)?|includes|has|contains(Key)?|get|starts[wW]ith)$/;

const unnamedOn = ({ line }: { line: number }): string => `line ${line}`;

export class SolutionClues {
  private readonly outline: Outline;
  private readonly nodes: TreeNode[];
  /** For each variable, those that get its value, or an item of it, with no arithmetic between. */
  private readonly flows = new Map<string, string[]>();
  private readonly comparisons: Comparison[] = [];
  private readonly numbers: number[] = [];

  constructor(
    private readonly files: SourceFile[],
    private readonly language: Language | undefined,
  ) {
    this.outline = new Outline(files, language?.constructs);
    this.nodes = files.flatMap(({ tree }) => (tree ? nodesIn(tree) : []));
    for (const node of this.nodes) {
      this.noteFlow(node);
      this.noteComparison(node);
    }
  }

  /** `which` is the argument's position or its keyword. */
  ofArgument(callee: string, which: number | string): Said & { name?: string | undefined } {
    const parameters = this.parametersOf(callee.split('.').at(-1) as string);
    const parameter = typeof which === 'number' ? parameters[which] : parameters.find(({ text }) => text === which);
    const name = parameter && this.nameIn(parameter);
    let whole: Node = parameter;
    while (whole?.parent && !/parameters$|parameter_list$/.test(whole.parent.kind)) whole = whole.parent;
    return { ...this.about(name ? [this.variableAt(name)] : [], whole?.parent ? whole.text : ''), name: name?.text };
  }

  ofRead(at: Place | undefined): Said {
    const on = ({ file, line }: Location): TreeNode[] => {
      const { tree } = this.files.find(({ path }) => path === file) ?? {};
      return tree ? nodesIn(tree).filter((node) => node.line === line && node.lastLine === line) : [];
    };
    const own = at ? on(at) : [];
    const outer = (at?.callers ?? []).flatMap(on).flatMap((node) => this.outline.as(node, 'assign') ?? []);
    const names = [...this.receiversAmong(own), ...outer.flatMap(({ target }) => this.carriersIn(target))];
    const variables = [...names.map((name) => this.variableAt(name)), ...(at ? [unnamedOn(at)] : [])];
    const reached = this.reachedFrom(variables);
    // The line may be turned into a number further on, and in C its variable is declared before.
    const typed = this.nodes.filter(
      (node) =>
        /declaration$|^assignment$|^variable_declarator$/.test(node.kind) &&
        node.line === node.lastLine &&
        nodesIn(node).some((part) => isName(part) && reached.has(this.variableAt(part))),
    );
    const words = [...own, ...typed.flatMap((node) => nodesIn(node))].filter(({ children }) => children.length === 0);
    const declared = words.map((node) =>
      /^string_(content|fragment)/.test(node.kind) ? (node.text.match(/%\w+/g) ?? []) : node.text,
    );
    return this.about(variables, declared.join(' '));
  }

  /** Every number that is written in the solution. */
  get constants(): number[] {
    return this.files.flatMap(({ literals }) =>
      literals.flatMap(({ value }) => (typeof value === 'number' ? value : [])),
    );
  }

  /** The constants on this line. */
  constantsOn({ file, line }: Location): Scalar[] {
    const literals = this.files.find(({ path }) => path === file)?.literals ?? [];
    return literals.filter((literal) => literal.line === line).map(({ value }) => value);
  }

  /** The names that get what a line of code reads. */
  private receiversAmong(nodes: TreeNode[]): TreeNode[] {
    const parts = nodes.flatMap((node) => this.outline.read(node) ?? []);
    const isCall = (node: Node): boolean => this.outline.inside(node, 'call').length > 0;
    const parameters = parts.flatMap((part) =>
      part.is === 'call' ? this.parametersOf(part.name).filter((_, index) => isCall(part.args[index])) : [],
    );
    if (parameters.length > 0) return parameters.flatMap((parameter) => this.nameIn(parameter) ?? []);
    const set = parts.flatMap((part) =>
      part.is === 'assign'
        ? this.carriersIn(part.target)
        : part.is === 'unary' && part.operator === '&'
          ? this.carriersIn(part.operand)
          : [],
    );
    const objects = parts.flatMap((part) => (part.is === 'call' ? (part.of ?? []) : []));
    return set.length > 0 ? set : nodes.filter((node) => isName(node) && !objects.includes(node));
  }

  private about(variables: string[], declared: string): Said {
    const reached = this.reachedFrom(variables);
    const own = this.comparisons.filter((comparison) => comparison.variables.some((name) => reached.has(name)));
    const compared = own.flatMap(({ constants, isOfSize }) =>
      constants.flatMap((constant) =>
        typeof constant === 'number' ? (isOfSize ? [constant - 1, constant, constant + 1] : [constant]) : [],
      ),
    );
    const lengths = this.comparisons
      .filter(({ measured }) => measured?.some((name) => reached.has(name)))
      .flatMap(({ constants }) =>
        constants.flatMap((size) => (typeof size === 'number' ? [size - 1, size, size + 1] : [])),
      );
    const texts = own.flatMap(({ constants }) => constants.filter((constant) => typeof constant === 'string'));
    return {
      compared: distinct(compared),
      numbers: distinct(this.numbers),
      lengths: distinct(lengths),
      texts: distinct(texts),
      declared,
      meets: own.map((comparison) => this.comparisons.indexOf(comparison)),
    };
  }

  private reachedFrom(variables: string[]): Set<string> {
    const reached = new Set(variables);
    for (const variable of reached) for (const next of this.flows.get(variable) ?? []) reached.add(next);
    return reached;
  }

  private nameIn(node: TreeNode): Node {
    return nodesIn(node).findLast(({ kind }) => kind === 'identifier');
  }

  private parametersOf(name: string): TreeNode[] {
    const definitions = this.files.flatMap((file) => file.definitions);
    const found = definitions.find((definition) => definition.name === name);
    const maker = definitions.find(
      (other) =>
        found?.kind === 'class' &&
        other.kind === 'function' &&
        [name, '__init__', 'constructor'].includes(other.name) &&
        other.line >= found.line,
    );
    const { node } = maker ?? found ?? {};
    const [own] = this.outline.inside(node, 'function');
    const arrow = node && nodesIn(node).find(({ field }) => field === 'parameters' || field === 'parameter');
    const parameters = own?.parameters ?? (arrow && isName(arrow) ? [arrow] : partsOf(arrow));
    return parameters.filter(({ text }) => text !== 'self');
  }

  /** The name, with the function whose parameter it is. Other variables are told apart by name alone. */
  private variableAt(name: TreeNode): string {
    const [owner] = this.outline.around(name, 'function');
    return owner?.parameters.some((parameter) => this.nameIn(parameter)?.text === name.text)
      ? `${owner.node.start} ${name.text}`
      : name.text;
  }

  private computes(node: TreeNode): boolean {
    const part = this.outline.read(node);
    if (part?.is !== 'call') return part?.is === 'binary' || part?.is === 'length';
    return (
      this.outline.definitionOf(part.name) !== undefined ||
      /^(sum|range|strlen|size|length|count|index(Of)?)$/.test(part.name)
    );
  }

  /** What is compared where it is read, as in `input() == "y"`, has no name. Its line stands for one. */
  private unnamedIn(side: Node): string[] {
    const calls = side ? nodesIn(side, (node) => !this.computes(node)) : [];
    return calls.flatMap((node) => (this.outline.as(node, 'call') && !this.computes(node) ? unnamedOn(node) : []));
  }

  /** The names whose value the expression hands on as it is, or only converted. */
  private carriersIn(root: Node): TreeNode[] {
    const isAside = ({ field }: TreeNode): boolean => /^(index|indices|subscript)$/.test(field ?? '');
    return (root ? nodesIn(root, (node) => !this.computes(node) && !(node !== root && isAside(node))) : []).filter(
      (node) =>
        isName(node) &&
        (node === root || !isAside(node)) &&
        !(
          node.parent &&
          node.parent.kind !== 'named_expression' &&
          /^(function|name|attribute|property|field)$/.test(node.field ?? '') &&
          node !== root
        ),
    );
  }

  private noteFlow(node: TreeNode): void {
    const flow = (from: Node, to: TreeNode[]): void => {
      for (const name of this.carriersIn(from)) {
        const variable = this.variableAt(name);
        this.flows.set(variable, [...(this.flows.get(variable) ?? []), ...to.map((other) => this.variableAt(other))]);
      }
    };
    const part = this.outline.read(node);
    if (part?.is === 'assign' && !part.operator) flow(part.value, this.carriersIn(part.target));
    if (part?.is === 'loop') flow(part.over, this.carriersIn(part.target));
    if (node.kind === 'for_in_clause') flow(fieldOf(node, 'right'), this.carriersIn(fieldOf(node, 'left')));
    if (part?.is === 'call')
      for (const [index, parameter] of this.parametersOf(part.name).entries())
        flow(part.args[index], [this.nameIn(parameter) ?? parameter]);
  }

  private noteComparison(node: TreeNode): void {
    const part = this.outline.read(node);
    const add = (sides: Node[], isOfSize = false): void => {
      const variables = sides.flatMap((side) => this.carriersIn(side)).map((name) => this.variableAt(name));
      const measured = sides
        .flatMap((side) => this.carriersIn(this.measuredIn(side)))
        .map((name) => this.variableAt(name));
      this.comparisons.push({
        variables: [...variables, ...sides.flatMap((side) => this.unnamedIn(side))],
        measured,
        constants: sides.flatMap((side) => this.constantsIn(side)),
        isOfSize,
      });
    };
    if (node.kind === 'comparison_operator' || (part?.is === 'binary' && comparing.test(part.operator))) {
      add(
        partsOf(node),
        node.children.some(({ kind }) => /^[<>]/.test(kind)),
      );
      const numbers = nodesIn(node).flatMap((inner) => (inner.children.length === 0 ? this.constantsIn(inner) : []));
      this.numbers.push(...numbers.filter((number) => typeof number === 'number'));
    } else if (part?.is === 'call' && comparingCall.test(part.name))
      add([part.of, ...part.args.slice(0, part.of ? 1 : 2)]);
    else if (part?.is === 'index') this.noteLookUp(part.of, part.index);
    else if (/^(switch|match)_(statement|expression)$/.test(node.kind)) {
      const isLabel = ({ kind, field, parent }: TreeNode): boolean =>
        /^(switch_label|case_pattern)$/.test(kind) ||
        (field === 'value' && /^(switch_case|case_statement)$/.test(parent?.kind ?? ''));
      add([partsOf(node)[0], ...nodesIn(node).filter(isLabel)]);
    }
  }

  /** What the expression, or the variable, is the length of. */
  private measuredIn(node: Node): Node {
    const part = this.outline.read(this.valueOf(node));
    if (part?.is === 'length') return part.of;
    return part?.is === 'call' && /^(strlen|length|size)$/.test(part.name) ? (part.of ?? part.args[0]) : undefined;
  }

  /** The keys of a table are what its index is compared with. The items of a list are not. */
  private noteLookUp(table: Node, index: Node): void {
    if (!/^(dictionary|object)$/.test(this.valueOf(table)?.kind ?? '')) return;
    const variables = this.carriersIn(index).map((name) => this.variableAt(name));
    this.comparisons.push({ variables, constants: this.constantsIn(table), isOfSize: false });
  }

  /** What a name stands for, if it is set just once. */
  private valueOf(node: Node): Node {
    if (!node || !isName(node)) return node;
    const macro = this.nodes.find(
      (other) => other.kind === 'preproc_def' && fieldOf(other, 'name')?.text === node.text,
    );
    if (macro) return nodesIn(macro).find(({ kind }) => kind === 'number_literal');
    const [setter, other] = this.nodes.flatMap((each) => {
      const part = this.outline.read(each);
      return part?.node === each && part.is === 'assign' && part.target?.text === node.text ? part : [];
    });
    return other || setter?.operator ? undefined : setter?.value;
  }

  /** The constant that the node is, or those that it lists. */
  private constantsIn(given: Node): Scalar[] {
    const node = this.valueOf(given);
    const syntax = this.language?.syntax;
    if (!node?.isNamed || !syntax) return [];
    const { kind, text } = node;
    if (/^-?\s*[\d.][\d._]*[fl]?$/i.test(text))
      return [Number.parseFloat(text.replace(/[\s_]/g, ''))].filter(Number.isFinite);
    if (syntax.strings.includes(kind) || /^char(acter)?_literal$/.test(kind))
      return [text.replace(/^\w*["'`]|["'`]$/g, '')];
    if (kind === 'pair') {
      const key = fieldOf(node, 'key');
      return key?.kind === 'property_identifier' ? [key.text] : this.constantsIn(key);
    }
    const lists =
      /^(list|tuple|set|dictionary|array|object|initializer_list|array_initializer|switch_label|\w+_pattern|parenthesized_expression)$/;
    return lists.test(kind) ? partsOf(node).flatMap((part) => (isName(part) ? [] : this.constantsIn(part))) : [];
  }
}
