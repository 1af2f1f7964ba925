/** Small changes to a faulty program, each of which might put it right. */
import type { Language } from '../model/language.js';
import type { SourceFile } from '../source/source-file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../source/tree.js';
import { editOf, endOf, type Proposal, type SmallEdit } from './edit.js';
import { isLength, isOperator, isWholeNumber, mistakesAt } from './mistakes.js';
import { loopAround, movesOf } from './moves.js';
import { closingReturns, otherNames } from './names.js';

export interface Mend extends SmallEdit, Pick<Proposal, 'odds'> {
  /** What it is about. */
  node: TreeNode;
}

/** Beyond those of `mistakes.ts`, and those of them that are likelier than the rest. */
const operators: Record<string, Record<string, number>> = {
  '<': { '<=': 9, '>': 5, '>=': 3 },
  '<=': { '<': 9, '>=': 4 },
  '>': { '>=': 9, '<': 5, '<=': 3 },
  '>=': { '>': 9, '<=': 4 },
  '==': { '<=': 3, '>=': 3 },
  '===': { '<=': 3, '>=': 3 },
  '!=': { '<': 2, '>': 2 },
  and: { or: 6 },
  or: { and: 6 },
  '&&': { '||': 7 },
  '||': { '&&': 7 },
  '+': { '*': 2 },
  '*': { '/': 2 },
  '/': { '%': 3, '*': 2 },
  '%': { '/': 3 },
  '//': { '/': 7, '%': 3 },
  '+=': { '=': 3, '*=': 2 },
  '*=': { '+=': 3 },
  is: { '==': 7 },
  'is not': { '!=': 7 },
};

/** Words that are taken for each other. */
const words: Record<string, Record<string, number>> = {
  min: { max: 7 },
  max: { min: 7 },
  append: { extend: 4 },
  extend: { append: 7 },
  break: { continue: 4 },
  continue: { break: 4 },
  floor: { ceil: 4, round: 4 },
  float: { double: 5 },
};

const oddsOfMistakes = { comparison: 3, operator: 3, 'off by one': 5, constant: 5, 'dropped statement': 3 };

const among = (kind: string, table: Record<string, number> = {}): Proposal[] =>
  Object.entries(table).map(([after, odds]) => ({ kind, after, odds }));

function undoing(node: TreeNode, language: Language): Proposal[] {
  return mistakesAt(node, language).flatMap(([kind, after]) => {
    if (kind === 'changed text' || node.kind === 'return_statement') return [];
    // The status with which main ends is seldom what a case is about.
    const isStatus = language.checksMemory && node.text === '0' && node.parent?.kind === 'return_statement';
    const isRare = after === '-1' || (isWholeNumber(node) && Number(node.text) > 20);
    return { kind, after, odds: isStatus ? 1 : isRare ? 2 : oddsOfMistakes[kind] };
  });
}

const isCondition = (node: TreeNode | undefined): boolean =>
  node?.field === 'condition' || node?.parent?.field === 'condition';

function ofOperator(node: TreeNode, { syntax }: Language): Proposal[] {
  const { kind, parent } = node;
  const isPython = Boolean(syntax?.indented);
  if (kind === '=' && /^assignment/.test(parent?.kind ?? ''))
    return among('operator', isCondition(parent) ? { '==': 10 } : { '+=': loopAround(node) ? 3 : 0 });
  if (kind === '==' && parent?.parent?.kind === 'expression_statement') return among('operator', { '=': 10 });
  if (!isOperator(node)) return [];
  const division: Record<string, number> = isPython ? { '//': 7 } : { '* 1.0 /': 7 };
  return among('operator', { ...operators[kind], ...(kind === '/' && division) });
}

/** A bound, an index or a result may be out by one. */
function plusOrMinusOne(node: TreeNode): Proposal[] {
  const { parent, field, text, kind } = node;
  if (!parent || !(isLength(node) || /^(identifier|call(_expression)?|method_invocation)$/.test(kind))) return [];
  const isOfRange = parent.kind === 'argument_list' && fieldOf(parent.parent, 'function')?.text === 'range';
  const isIndex = ['index', 'subscript'].includes(field ?? '') || /^(slice|subscript_argument_list)$/.test(parent.kind);
  const isStart = ['value', 'right'].includes(field ?? '') && /^init/.test(parent.field ?? parent.parent?.field ?? '');
  const isResult = parent.kind === 'return_statement';
  const odds = isOfRange ? 8 : isResult || isLength(node) ? 5 : isIndex || isStart ? 3 : 0;
  return [
    ...['+', '-'].map((sign) => ({ kind: 'off by one', after: `(${text} ${sign} 1)`, odds })),
    ...(isOfRange && partsOf(parent).length === 1 ? [{ kind: 'off by one', after: `1, ${text}`, odds: 4 }] : []),
  ];
}

function ofWord(node: TreeNode, { syntax }: Language): Proposal[] {
  const { kind, text, field, parent, children } = node;
  if (kind === 'if' && syntax?.indented && siblingBefore(parent)?.kind === 'if_statement')
    return among('keyword', { elif: 4 });
  if (kind === 'if' && siblingBefore(parent)?.kind === 'if_statement' && !fieldOf(siblingBefore(parent), 'alternative'))
    return among('keyword', { 'else if': 6 });
  if (kind === 'elif') return among('keyword', { if: 3 });
  if (text === 'int' && field === 'type' && /^(local_variable_)?declaration$/.test(parent?.kind ?? ''))
    return among('type', { long: 2 });
  const isCalled = ['function', 'attribute', 'property', 'name'].includes(field ?? '');
  const fits = children.length === 0 && (text === 'float' ? field === 'type' : isCalled || !node.isNamed);
  return fits && Object.hasOwn(words, text) ? among('name', words[text]) : [];
}

const siblingBefore = (node: TreeNode | undefined): TreeNode | undefined =>
  node?.parent?.children[node.parent.children.indexOf(node) - 1];

/** `if (x);` and `while (x);` govern nothing. */
const straySemicolon = ({ text, field }: TreeNode): Proposal[] =>
  text === ';' && ['body', 'consequence'].includes(field ?? '') ? among('semicolon', { '': 10 }) : [];

/** `items += item` needs a list or a tuple of that one item. */
function wrapped({ kind, text, field, parent }: TreeNode): Proposal[] {
  const isAdded = field === 'right' && parent?.kind === 'augmented_assignment' && /^(identifier|subscript)$/.test(kind);
  return isAdded ? among('brackets', { [`[${text}]`]: 3, [`(${text},)`]: 2 }) : [];
}

/** Two arguments that follow each other, or the two sides of a subtraction or a division. */
function swapped({ kind, children, start, text }: TreeNode): Proposal[] {
  const isOrdered = /^binary_/.test(kind) && ['-', '/', '//', '%'].includes(children[1]?.kind ?? '');
  const parts = isOrdered || /^argument(s|_list)$/.test(kind) ? children.filter(({ isNamed }) => isNamed) : [];
  return parts.slice(1).flatMap((second, index) => {
    const first = parts[index] as TreeNode;
    if (first.kind !== 'identifier' || second.kind !== 'identifier' || first.text === second.text) return [];
    const [from, gap, to] = [first.start - start, endOf(first) - start, second.start - start];
    const after =
      text.slice(0, from) + second.text + text.slice(gap, to) + first.text + text.slice(endOf(second) - start);
    return { kind: 'swap', after, odds: 4 };
  });
}

/** Each edit once, in the order of the text. */
export function mendsFor(file: SourceFile, language: Language): Mend[] {
  const names = otherNames(file);
  const mends = new Map<string, Mend>();
  for (const node of file.tree ? nodesIn(file.tree) : []) {
    const proposals = [
      ...[undoing, ofOperator, ofWord, plusOrMinusOne, straySemicolon, wrapped, swapped].flatMap((of) =>
        of(node, language),
      ),
      ...movesOf(node, file.text),
      ...names(node),
      ...closingReturns(node, file, language),
    ];
    for (const { kind, after, odds, span = node } of proposals) {
      const key = `${span.start} ${span.text.length} ${after}`;
      if (odds > (mends.get(key)?.odds ?? 0)) mends.set(key, { ...editOf(file, span, kind, after), odds, node });
    }
  }
  return [...mends.values()];
}
