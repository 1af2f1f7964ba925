/** Small changes to a correct program, each of which might be a student's mistake. */

import { type FileEntry, textOf } from '../../core/model/file.js';
import type { Language } from '../../core/model/language.js';
import { lineOf, type Parser, type SyntaxNode } from '../../core/rules/syntax.js';

export interface Mutant {
  file: string;
  line: number;
  kind: 'comparison' | 'operator' | 'off by one' | 'constant' | 'dropped statement' | 'changed text';
  before: string;
  after: string;
  /** The whole file with the change made. */
  text: string;
}

type Change = [Mutant['kind'], string];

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

function changesOf(node: SyntaxNode, parent: string, language: Language): Change[] {
  const kind = String(node.kind());
  if (!node.isNamed()) {
    if (!operation.test(parent)) return [];
    return [
      ...(comparisons[kind] ?? []).map((other): Change => ['comparison', other]),
      ...(operators[kind] ? [['operator', operators[kind]] as Change] : []),
    ];
  }
  if (/^(integer|number|number_literal|decimal_integer_literal)$/.test(kind) && /^\d+$/.test(node.text())) {
    return [1, -1].map((step) => ['off by one', String(Number(node.text()) + step)]);
  }
  if (kind === 'true' || kind === 'false') return [['constant', opposites[node.text()] ?? 'false']];
  if (/^string(_literal)?$/.test(kind) && parent !== 'preproc_include')
    return [
      [
        'changed text',
        // A last letter is doubled, as in a slip of the fingers.
        node
          .text()
          .replace(/((?<=\p{L})\p{L})?((["'])\3*)$/u, (all, letter = '', end) =>
            all === node.text() && !letter ? `${end[0]}X${end[0]}` : `${letter}${letter || 'X'}${end}`,
          ),
      ],
    ];
  if (kind === 'call' && /^len\(/.test(node.text())) return [['off by one', `(${node.text()} - 1)`]];
  if (/^(member_expression|field_access)$/.test(kind) && /\.length$/.test(node.text()))
    return [['off by one', `(${node.text()} - 1)`]];
  return statement.test(kind) ? [['dropped statement', language.emptyStatement]] : [];
}

export function mutantsOf({ path, data }: FileEntry, language: Language, parse: Parser): Mutant[] {
  const source = textOf(data);
  const mutants: Mutant[] = [];
  const visit = (node: SyntaxNode, parent: string): void => {
    const isDocstring = node.kind() === 'expression_statement' && node.child(0)?.kind() === 'string';
    if (isDocstring) return;
    for (const [kind, after] of changesOf(node, parent, language)) {
      const { start, end } = node.range();
      const text = source.slice(0, start.index) + after + source.slice(end.index);
      mutants.push({ file: path, line: lineOf(node), kind, before: node.text(), after, text });
    }
    for (const child of node.children()) visit(child, String(node.kind()));
  };
  visit(parse(source), '');
  return mutants;
}
