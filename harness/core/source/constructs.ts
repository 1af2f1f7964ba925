/** What a node means, in terms that every language has. Each language's `constructOf` reads its own grammar into these. */
import type { Value } from '../model/value.js';
import type { TreeNode } from './tree.js';

type Part = TreeNode | undefined;

export type Construct =
  | { is: 'name'; name: string }
  | { is: 'literal'; value: Value }
  | { is: 'items'; type: 'list' | 'tuple'; items: TreeNode[] }
  /** Brackets, which mean what is in them. */
  | { is: 'group'; inner: Part }
  /** Operators are spelt as in Python. `/` never drops a remainder, and `div` does so between whole numbers. */
  | { is: 'binary'; operator: string; left: Part; right: Part }
  | { is: 'unary'; operator: string; operand: Part }
  | { is: 'index'; of: Part; index: Part }
  | { is: 'length'; of: Part }
  | { is: 'member'; of: Part; name: string }
  | { is: 'call'; name: string; of?: Part; args: TreeNode[] }
  /** `operator` is the `+` of `+=` and of `++`. The latter has no value, and nor has a bare declaration. */
  | { is: 'assign'; target: Part; operator?: string | undefined; value?: Part }
  /** A statement that is only an expression. */
  | { is: 'statement'; value: Part }
  | { is: 'block'; statements: TreeNode[] }
  | { is: 'return'; value: Part }
  | { is: 'break' }
  | { is: 'continue' }
  /** `otherwise` is the next test of the chain, or its last block. */
  | { is: 'if'; condition: Part; body: Part; otherwise: Part }
  /** It gives `target` each item of `over`, or each index of it, or else runs while `condition` holds. */
  | { is: 'loop'; target?: Part; over?: Part; givesIndexes?: boolean; condition?: Part; body: Part }
  | { is: 'function'; parameters: TreeNode[] }
  /** A comprehension or a lambda, whose variables a trace does not show. */
  | { is: 'closure' };

/** How diagnosis reads one language's code. */
export interface Constructs {
  constructOf(node: TreeNode): Construct | undefined;
  /** Whether a trace has a step for it. */
  isStatement(node: TreeNode): boolean;
  /** Built-in calls by name: those that give nothing back, and those that do nothing but give a value. */
  givesNothing: string[];
  onlyGives: string[];
  /** The calls that read text. */
  inputs: string[];
  /** Those of them that give just the line that was typed. */
  readsLines?: string[];
  /** Whether an index below 0 counts from the end. */
  indexesFromEnd?: boolean;
  /** Whether an index out of range gives nothing, in place of an error. */
  readsPastEnd?: boolean;
  /** Whether a loop over the indexes of a list is written with `range`. */
  countsWithRange?: boolean;
  keepsOrderInSets?: boolean;
  /** Whether a sort that is given no comparison takes numbers as text. */
  sortsAsText?: boolean;
  /** Whether `==` asks if two strings are the same object. */
  comparesStringsByIdentity?: boolean;
  /** Whether an assignment in a function makes a variable of its own, though the top level has one of that name. */
  assignsLocally?: boolean;
}
