/** What a source file declares outside its functions, and how to give a constant or a macro another value. */
import { numeralOf, type Value } from '../../../core/model/value.js';
import { ofKind, type SyntaxNode } from '../../../core/rules/syntax.js';
import type { Declaration } from '../../../host/process/toolchain.js';
import { replacing } from '../../../host/syntax/edits.js';

/** The form of the old value, which decides the type of a macro or an `auto`. */
interface Form {
  isReal: boolean;
  isCharacter: boolean;
}

/** A macro's body has no tree, so its tokens are looked at. */
const tokens = /\/\/.*|\/\*.*?\*\/|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|[\w.]+/g;

function formOf(old: SyntaxNode): Form {
  const found = old.text().match(tokens) ?? [];
  return {
    isReal: found.some((token) => /^(\d*\.\d|\d+[.e])|^(float|double)$/i.test(token)),
    isCharacter: found.some((token) => token.startsWith("'")),
  };
}

const escaped = (text: string): string =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must be escaped
  text.replace(/[\0-\x1f"'\\?]/g, (found) => `\\${found.charCodeAt(0).toString(8).padStart(3, '0')}`);

function literal(value: Value, form: Form): string | undefined {
  const list = (items: (string | undefined)[]): string | undefined =>
    items.includes(undefined) ? undefined : `{${items.join(', ')}}`;
  const numeral = numeralOf(value);
  if (numeral) {
    const text = form.isReal && /^-?\d+$/.test(numeral) ? `${numeral}.0` : numeral;
    return text.startsWith('-') ? `(${text})` : text;
  }
  if (typeof value === 'string')
    return form.isCharacter && value.length === 1 ? `'${escaped(value)}'` : `"${escaped(value)}"`;
  if (value === null || typeof value !== 'object') return value ? '1' : '0';
  const inner = (item: Value): string | undefined => literal(item, { ...form, isReal: false });
  if (Array.isArray(value)) return list(value.map(inner));
  if ('$tuple' in value) return list(value.$tuple.map(inner));
  if (!('$map' in value)) return undefined;
  return list(value.$map.map(([field, item]) => inner(item)?.replace(/^/, `.${field} = `)));
}

/** `value` is what gives a constant its value. A variable has none. */
function constantOf(value: SyntaxNode | undefined): Declaration['editsFor'] {
  return (wanted) => {
    const text = value && literal(wanted, formOf(value));
    if (!value || text === undefined) return [];
    // As in `const int size{3}` and `const int size(3)`.
    const isWrapped = ['initializer_list', 'argument_list'].includes(String(value.kind()));
    return [replacing(value, isWrapped && !text.startsWith('{') ? `{${text}}` : text)];
  };
}

/** The identifier at the heart of a declarator, such as `*names[3]`. */
export function identifierIn(declarator: SyntaxNode): SyntaxNode {
  const inner = declarator.field('declarator');
  return inner ? identifierIn(inner) : declarator;
}

const isConst = (node: SyntaxNode | undefined): boolean =>
  node !== undefined &&
  (node.children().some((part) => part.kind() === 'type_qualifier' && part.text().startsWith('const')) ||
    isConst(node.field('declarator')));

export function declarationsIn(root: SyntaxNode): Declaration[] {
  const macros = ofKind(root, 'preproc_def').map((macro) => ({
    name: macro.field('name')?.text() ?? '',
    editsFor: constantOf(macro.field('value')),
  }));
  const others = ofKind(root, 'declaration', 'field_declaration', 'enumerator').flatMap((node): Declaration[] => {
    const around = node.ancestors();
    if (around.some((owner) => owner.kind() === 'compound_statement')) return [];
    const scopes = around.filter((owner) => /^(namespace_definition|\w+_specifier)$/.test(String(owner.kind())));
    const nameOf = (last: SyntaxNode | undefined): string =>
      [...scopes.toReversed().map((scope) => scope.field('name')), last]
        .flatMap((part) => part?.text().replaceAll('::', '.') ?? [])
        .join('.');
    if (node.kind() === 'enumerator')
      return [{ name: nameOf(node.field('name')), editsFor: constantOf(node.field('value')) }];
    return node.fieldChildren('declarator').map((declarator) => {
      const value = declarator.field('value') ?? node.field('default_value');
      return {
        name: nameOf(identifierIn(declarator)),
        editsFor: constantOf(isConst(node) || isConst(declarator) ? value : undefined),
      };
    });
  });
  return [...macros, ...others];
}
