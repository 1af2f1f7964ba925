/** What a line of the student's does with arrays and pointers, which gives an error its names. */
import { fieldOf, nodesIn, type TreeNode } from '../../../core/source/tree.js';
import { endOf, type WatchedFile } from './watched.js';

const isSubscript = (node: TreeNode | undefined): boolean => node?.kind === 'subscript_expression';
const operatorOf = (node: TreeNode | undefined): string | undefined => fieldOf(node, 'operator')?.text;
const isAccess = (node: TreeNode): boolean =>
  isSubscript(node) ||
  (['pointer_expression', 'field_expression'].includes(node.kind) && /\*|->/.test(operatorOf(node) ?? ''));
const targetOf = (access: TreeNode | undefined): string | undefined => fieldOf(access, 'argument')?.text;

/** Whether a value is stored here, and whether that is all. */
const isWritten = ({ field, parent }: TreeNode): boolean =>
  parent?.kind === 'update_expression' || (field === 'left' && parent?.kind === 'assignment_expression');
const isOnlyWritten = (node: TreeNode): boolean => isWritten(node) && operatorOf(node.parent) === '=';

/** The number types whose size is the same wherever programs are graded. */
const sizes = new Map(Object.entries({ short: 2, int: 4, unsigned: 4, float: 4, long: 8, 'long long': 8, double: 8 }));
const stringWriters = /\b(?:strn?(?:cpy|cat)|v?sn?printf|f?gets)\s*\(|scanf\s*\(.*%\d*[s[]/s;

function onlyOne(names: (string | undefined)[]): string | undefined {
  return new Set(names).size === 1 ? names[0] : undefined;
}

export class Line {
  private readonly nodes: TreeNode[];
  private readonly accesses: TreeNode[];

  constructor(
    private readonly file: WatchedFile | undefined,
    private readonly number: number,
  ) {
    const isNear = ({ line, lastLine }: TreeNode): boolean => line <= number && number <= lastLine;
    this.nodes = file ? nodesIn(file.tree, isNear).filter(isNear) : [];
    this.accesses = this.nodes.filter(isAccess);
  }

  /** The array or pointer that is read, or written, if it can only be one. */
  target(writes: boolean): string | undefined {
    return onlyOne(this.accesses.filter((node) => (writes ? isWritten(node) : !isOnlyWritten(node))).map(targetOf));
  }

  /** The one at a column, as the compiler counts in the checked source. */
  targetAt(column: number, onlyArrays: boolean): string | undefined {
    const offset = this.offsetOf(column);
    const holds = (node: TreeNode): boolean => {
      const argument = fieldOf(node, 'argument') ?? node;
      return offset >= node.start && offset < endOf(node) && (offset < argument.start || offset >= endOf(argument));
    };
    const candidates = onlyArrays ? this.accesses.filter(isSubscript) : this.accesses;
    return targetOf(candidates.findLast(holds)) ?? onlyOne(candidates.map(targetOf));
  }

  /** Whether each access takes one whole item, so that its size in bytes gives an index. */
  takesWholeItems(): boolean {
    const isWhole = (node: TreeNode): boolean =>
      node.kind !== 'field_expression' &&
      !(node.field === 'argument' && (isSubscript(node.parent) || node.parent?.kind === 'field_expression'));
    return this.accesses.length > 0 && this.accesses.every(isWhole);
  }

  /** The variable that is given what a call or `new` makes. */
  assigned(): string | undefined {
    const makes = (node: TreeNode): boolean =>
      nodesIn(node).some(({ kind }) => kind === 'call_expression' || kind === 'new_expression');
    const names = this.nodes
      .filter((node) => ['init_declarator', 'assignment_expression'].includes(node.kind) && makes(node))
      .map((node) => fieldOf(node, 'left') ?? nodesIn(node).find(({ kind }) => kind === 'identifier'));
    return onlyOne(names.map((node) => node?.text));
  }

  /** Whether the line has the library write a string. */
  writesString(): boolean {
    return this.nodes.some(({ kind, text }) => kind === 'call_expression' && stringWriters.test(text));
  }

  /** The bytes of one item, if the file declares this name only as an array of one type of number, or a pointer to it. */
  itemSizeOf(name: string | undefined): number | undefined {
    const declared = (this.file ? nodesIn(this.file.tree) : []).filter(
      ({ field, text }) => field === 'declarator' && text === name,
    );
    const types = declared.map(({ parent }) => {
      if (parent?.kind !== 'array_declarator' && parent?.kind !== 'pointer_declarator') return undefined;
      const declaration = parent.parent?.kind === 'init_declarator' ? parent.parent.parent : parent.parent;
      return fieldOf(declaration, 'type')?.text.replace(/^unsigned | int$/g, '');
    });
    return sizes.get(onlyOne(types) ?? '');
  }

  private offsetOf(column: number): number {
    const { text = '', watches = [] } = this.file ?? {};
    const before = text.split('\n', this.number);
    const own = before.pop() ?? '';
    const start = before.reduce((total, line) => total + line.length + 1, 0);
    let bytes = 0;
    for (let index = 0; index < own.length; index++) {
      const added = watches.flatMap((edit) => (edit.start === start + index ? edit.text : []));
      bytes += Buffer.byteLength(added.join('') + own.charAt(index));
      if (bytes >= column) return start + index;
    }
    return start + own.length;
  }
}
