/** Small changes to a correct program, each of which might be a student's mistake. Most also undo such a mistake. */
import type { Language } from '../model/language.js';
import type { SourceFile } from '../source/source-file.js';
import { nodesIn, type TreeNode } from '../source/tree.js';
import { editOf, type SmallEdit } from './edit.js';

export type MistakeKind = 'comparison' | 'operator' | 'off by one' | 'constant' | 'dropped statement' | 'changed text';
type Change = [MistakeKind, string];

const comparisons: Record<string, string[]> = {
  '<': ['<=', '>'],
  '<=': ['<', '>'],
  '>': ['>=', '<'],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
  in: ['not in'],
  'not in': ['in'],
};
const operators: Record<string, string> = {
  '+': '-',
  '-': '+',
  '*': '+',
  '+=': '-=',
  '-=': '+=',
  '++': '--',
  '--': '++',
  and: 'or',
  or: 'and',
  '&&': '||',
  '||': '&&',
};
const opposites: Record<string, string> = { True: 'False', False: 'True', true: 'false', false: 'true' };
const operation =
  /^((binary|boolean|comparison)_operator|(binary|update|assignment|augmented_assignment)_expression|augmented_assignment)$/;
const statement = /^(expression|return|break|continue)_statement$/;

export const isOperator = ({ isNamed, parent }: TreeNode): boolean => !isNamed && operation.test(parent?.kind ?? '');

export const isWholeNumber = ({ kind, text }: TreeNode): boolean =>
  /^(integer|number|number_literal|decimal_integer_literal)$/.test(kind) && /^\d+$/.test(text);

export const isLength = ({ kind, text }: TreeNode): boolean =>
  (kind === 'call' && /^len\(/.test(text)) ||
  (/^(member_expression|field_access)$/.test(kind) && /\.length$/.test(text));

/** A last letter is doubled, as in a slip of the fingers. */
const mistyped = (text: string): string =>
  text.replace(/((?<=\p{L})\p{L})?((["'])\3*)$/u, (all, letter = '', end) =>
    all === text && !letter ? `${end[0]}X${end[0]}` : `${letter}${letter || 'X'}${end}`,
  );

export function mistakesAt(node: TreeNode, { emptyStatement }: Language): Change[] {
  const { kind, text, isNamed, parent } = node;
  // Only Python has "not in".
  if (kind === 'in' && parent?.kind !== 'comparison_operator') return [];
  if (isOperator(node))
    return [
      ...(comparisons[kind] ?? []).map((other): Change => ['comparison', other]),
      ...(operators[kind] ? [['operator', operators[kind]] as Change] : []),
    ];
  if (!isNamed) return [];
  if (isWholeNumber(node)) return [1, -1].map((step) => ['off by one', String(Number(text) + step)]);
  if (kind === 'true' || kind === 'false') return [['constant', opposites[text] ?? 'false']];
  if (/^string(_literal)?$/.test(kind) && parent?.kind !== 'preproc_include') return [['changed text', mistyped(text)]];
  if (isLength(node)) return [['off by one', `(${text} - 1)`]];
  // The body of a macro is parsed as a statement, though it may be a value.
  return statement.test(kind) && parent?.parent?.kind !== 'preproc_arg' ? [['dropped statement', emptyStatement]] : [];
}

export const mistakesFor = (file: SourceFile, language: Language): SmallEdit<MistakeKind>[] =>
  (file.tree ? nodesIn(file.tree) : []).flatMap((node) =>
    mistakesAt(node, language).map(([kind, after]) => editOf(file, node, kind, after)),
  );
