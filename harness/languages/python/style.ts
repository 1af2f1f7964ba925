import type { Breach } from '../../core/model/language.js';
import { gathering, lineOf, type SyntaxNode } from '../../core/rules/syntax.js';
import { verbs } from './verbs.js';

const longestFunction = 30;
const operations = ['binary_operator', 'comparison_operator', 'assignment', 'augmented_assignment'];
/** The checks share one walk of a tree. */
const nodesOf = gathering('function_definition', 'block', 'integer', 'float', ...operations);
const functions = (root: SyntaxNode): SyntaxNode[] => nodesOf(root, 'function_definition');
const nameOf = (node: SyntaxNode): string => node.field('name')?.text() ?? '';
const statementsOf = (block: SyntaxNode | undefined): SyntaxNode[] =>
  block?.children().filter((node) => node.isNamed() && node.kind() !== 'comment') ?? [];
const isDocstring = (node: SyntaxNode | undefined): boolean =>
  node?.kind() === 'expression_statement' && node.child(0)?.kind() === 'string';
const at = (node: SyntaxNode, details: string[], more: Partial<Breach> = {}): Breach => ({
  line: lineOf(node),
  details,
  ...more,
});

const boundNames = {
  kind: 'identifier',
  // It is slow to look at what a name stands in, and most names have no capital.
  regex: '[^a-z0-9_]',
  any: [
    { inside: { kind: 'function_definition', field: 'name' } },
    { inside: { any: [{ kind: 'assignment' }, { kind: 'for_statement' }, { kind: 'for_in_clause' }], field: 'left' } },
    {
      inside: {
        any: [
          { kind: 'parameters' },
          { kind: 'typed_parameter' },
          { kind: 'pattern_list' },
          { kind: 'as_pattern_target' },
        ],
      },
    },
    { inside: { kind: 'default_parameter', field: 'name' } },
  ],
};

export const styles: Record<string, (root: SyntaxNode) => Breach[]> = {
  'header-comment': (root) => {
    const [first] = root.children().filter((node) => !/^#(!|.*coding[:=])/.test(node.text()));
    return first?.kind() === 'comment' || isDocstring(first) ? [] : [{ line: 1, broad: true }];
  },
  docstrings: (root) =>
    functions(root)
      .filter((node) => !isDocstring(statementsOf(node.field('body'))[0]))
      .map((node) => at(node, [nameOf(node)], { broad: true })),
  'snake-case': (root) =>
    root
      .findAll({ rule: boundNames })
      .filter(
        (node) =>
          /\p{Lu}/u.test(node.text()) &&
          (/\p{Ll}/u.test(node.text()) || node.ancestors().some((up) => up.kind() === 'function_definition')),
      )
      .map((node) => at(node, [node.text()], { name: node.text() })),
  'verb-names': (root) =>
    functions(root)
      .filter(
        (node) =>
          !/^(main|__.*__)$/.test(nameOf(node)) &&
          !nameOf(node)
            .split(/_|(?=[A-Z])/)
            .some((word) => verbs.has(word.toLowerCase())),
      )
      .map((node) => at(node, [nameOf(node)], { name: nameOf(node) })),
  indents: (root) =>
    nodesOf(root, 'block').flatMap((block) => {
      const [first] = statementsOf(block);
      const [inner, outer] = [first?.range().start, block.parent()?.range().start];
      return first && inner && outer && inner.line > outer.line && inner.column - outer.column !== 4
        ? [at(first, [])]
        : [];
    }),
  'operator-spaces': (root) =>
    nodesOf(root, ...operations).flatMap((node) => {
      const parts = node.children();
      const touches = (left?: SyntaxNode, right?: SyntaxNode): boolean =>
        left?.range().end.index === right?.range().start.index;
      const tight = parts.find(
        (part, index) =>
          !part.isNamed() &&
          /^[^\w:]/.test(part.text()) &&
          (touches(parts[index - 1], part) || touches(part, parts[index + 1])),
      );
      return tight ? [at(tight, [tight.text()])] : [];
    }),
  'magic-numbers': (root) =>
    nodesOf(root, 'integer', 'float')
      .filter((node) => !['0', '1'].includes(node.text()))
      .filter(
        (node) =>
          !node
            .ancestors()
            .some((up) => up.kind() === 'assignment' && /^[A-Z_\d]+$/.test(up.field('left')?.text() ?? '')),
      )
      .map((node) => at(node, [node.text()])),
  'short-functions': (root) =>
    functions(root).flatMap((node) => {
      const code = statementsOf(node.field('body')).filter((statement) => !isDocstring(statement));
      const length = code
        .flatMap((statement) => statement.text().split('\n'))
        .filter((line) => /^\s*[^\s#]/.test(line)).length;
      return length > longestFunction
        ? [at(node, [nameOf(node), `${length}`, `${longestFunction}`], { broad: true })]
        : [];
    }),
};
