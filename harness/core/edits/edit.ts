import type { SourceFile } from '../source/source-file.js';
import type { TreeNode } from '../source/tree.js';

/** One small change to a source file. */
export interface SmallEdit<Kind extends string = string> {
  file: string;
  line: number;
  kind: Kind;
  /** The offset of `before` in the file's text. */
  start: number;
  before: string;
  after: string;
}

/** The part of a file that an edit replaces. A node is one. */
export type Span = Pick<TreeNode, 'start' | 'text' | 'line'>;

/** An edit that might mend a program. It replaces the node that it was made for, unless it has a span. */
export interface Proposal {
  kind: string;
  after: string;
  /** How often such an edit is the one that is needed, against the others: from 1 to 10. With 0 it is not tried. */
  odds: number;
  span?: Span;
}

export const endOf = ({ start, text }: Span): number => start + text.length;

export const editOf = <Kind extends string>(
  { path }: SourceFile,
  { start, text, line }: Span,
  kind: Kind,
  after: string,
): SmallEdit<Kind> => ({ file: path, line, kind, start, before: text, after });

/** `text` is that of the file from `offset` on. */
export const withEdit = (text: string, { start, before, after }: SmallEdit, offset = 0): string =>
  text.slice(0, start - offset) + after + text.slice(start - offset + before.length);

/** The whole lines that an edit changes, as they are and as they would be. */
export function changedLines(text: string, edit: SmallEdit): { before: string; after: string } {
  const from = text.lastIndexOf('\n', edit.start - 1) + 1;
  const before = text.slice(from, `${text}\n`.indexOf('\n', edit.start + edit.before.length));
  return { before, after: withEdit(before, edit, from) };
}
