/** The fields of a source file, and how to give a final one another value. */
import { numeralOf, type Value } from '../../core/model/value.js';
import { ofKind, type SyntaxNode } from '../../core/rules/syntax.js';
import type { Declaration } from '../../host/process/toolchain.js';
import { type Edit, replacing, spanOf } from '../../host/syntax/edits.js';

const suffixes: Record<string, string> = {
  byte: '',
  short: '',
  int: '',
  integer: '',
  long: 'L',
  float: 'f',
  double: 'd',
};

/** Undefined where the value is not of a type that the compiler copies. The hook sets the others. */
function literal(value: Value, type: string): string | undefined {
  if (typeof value === 'boolean') return type === 'boolean' ? String(value) : undefined;
  if (typeof value === 'string') {
    if (type.startsWith('char')) return value.length === 1 ? `(char) ${value.charCodeAt(0)}` : undefined;
    return type === 'string' ? JSON.stringify(value) : undefined;
  }
  const numeral = numeralOf(value);
  return numeral && Object.hasOwn(suffixes, type) ? numeral + suffixes[type] : undefined;
}

export function declarationsIn(root: SyntaxNode): Declaration[] {
  const packageName = ofKind(root, 'package_declaration').flatMap((line) => line.child(1)?.text() ?? []);
  // A file with no class has its fields at the top.
  const atTop = root.children().filter((node) => node.kind() === 'local_variable_declaration');
  return [...ofKind(root, 'field_declaration', 'constant_declaration'), ...atTop].flatMap((field) => {
    const owners = field.ancestors().flatMap((owner) => owner.field('name')?.text() ?? []);
    const modifiers = field.children().find((node) => node.kind() === 'modifiers');
    const isFinal =
      field.kind() === 'constant_declaration' || modifiers?.children().some((word) => word.kind() === 'final');
    const type = field.field('type')?.text() ?? '';
    return field.fieldChildren('declarator').map((declarator) => {
      const name = declarator.field('name')?.text();
      const editsFor = (wanted: Value): Edit[] => {
        const text = isFinal ? literal(wanted, type.toLowerCase()) : undefined;
        if (text === undefined) return [];
        const value = declarator.field('value');
        if (value) return [replacing(value, text)];
        return assignedInBlocks(field, name).flatMap((assigned) => overridden(assigned, type, text));
      };
      return { name: [...packageName, ...owners.toReversed(), name].join('.'), editsFor };
    });
  });
}

/** What the static blocks of a field's class assign to it. */
const assignedInBlocks = (field: SyntaxNode, name: string | undefined): SyntaxNode[] =>
  (field.parent()?.children() ?? [])
    .filter((member) => member.kind() === 'static_initializer')
    .flatMap((block) => ofKind(block, 'assignment_expression'))
    .flatMap((assignment) => (assignment.field('left')?.text() === name && assignment.field('right')) || []);

/** The expression stays, since it may assign another field, or throw what its block catches. */
function overridden(expression: SyntaxNode, type: string, text: string): Edit[] {
  const { start, end } = spanOf(expression);
  return [
    { start, end: start, text: `new ${type}[] {${text}, ` },
    { start: end, end, text: '}[0]' },
  ];
}
