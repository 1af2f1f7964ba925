import type { TreeNode } from './tree.js';

/** What the nodes of one language's grammar mean. The lists hold kinds of node, unless they say otherwise. */
export interface Syntax {
  strings: string[];
  numbers: string[];
  /** Code inside a string. */
  interpolations: string[];
  /** Code that the grammar leaves as one piece of text, as it does the body of a macro. */
  unread?: string;
  /** Blocks whose extent only their indentation shows. */
  indented?: string[];
  /** Statements and expressions that do nothing. */
  idle: string[];
  /** Where a name is given to something: `KIND`, `KIND.FIELD` or `.FIELD`, of the node that holds the name. */
  binders: string[];
  /** Whether a file reaches what another defines by its name alone, with no import. */
  linksByName?: boolean;
  /** Whether the node lists items, or is an entry of a table. */
  holdsItems(node: TreeNode): boolean;
  /** The modules or files that the node imports, as paths with slashes. */
  importsOf(node: TreeNode): string[];
  definitionOf(node: TreeNode): { kind: 'function' | 'class'; name?: TreeNode; body?: TreeNode } | undefined;
  /** The callee's name is the last one in `callee`. */
  callOf(node: TreeNode): { callee?: TreeNode; args?: TreeNode } | undefined;
  /**
   * For a language that runs a file's top level before a call. A `check` prints or asserts, and a `guard` holds
   * what runs only when the file is the whole program.
   */
  roleOf?(statement: TreeNode): 'check' | 'guard' | undefined;
  /**
   * For a language in which a read of a `word` or a number leaves the line's Enter behind, and a read of the `rest`
   * takes it. Any `other` read, or skip, copes with it.
   */
  readOf?(node: TreeNode): 'word' | 'rest' | 'other' | undefined;
  /** The names of the calls that take a seed, and of those that draw from a fixed one unless they are given another. */
  chance?: { seeds: string[]; fixed: string[] };
}

/** The statements that stand in a starter for the body of a function, so that it still compiles. */
export type Stub = (definition: TreeNode, body: TreeNode) => string[];
