/** The value of a string in Python's syntax tree. */
import { fieldOf, partsOf, type TreeNode } from '../../../core/source/tree.js';
import { Unsayable } from './commands.js';

const escapes: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '' };

function unescaped(text: string): string {
  return text.replace(
    /\\(?:x(\w\w)|u(\w{4})|U(\w{8})|([0-7]{1,3})|([ntrabfv\n'"\\]))/g,
    (_, x, u, long, octal, letter) =>
      letter
        ? (escapes[letter] ?? letter)
        : String.fromCodePoint(Math.min(octal ? Number(`0o${octal}`) : Number(`0x${x ?? u ?? long}`) || 0, 0x10ffff)),
  );
}

/** `textOf` gives the text of an expression in an f-string. */
export function stringIn(node: TreeNode, textOf: (expression: TreeNode, format: string) => string): string {
  if (node.kind === 'concatenated_string')
    return partsOf(node)
      .map((part) => stringIn(part, textOf))
      .join('');
  const prefix = /^[a-z]*/i.exec(node.text)?.[0].toLowerCase() ?? '';
  const pieces = partsOf(node).map((part) => {
    if (part.kind === 'string_content') {
      const text = prefix.includes('f') ? part.text.replace(/([{}])\1/g, '$1') : part.text;
      return prefix.includes('r') ? text : unescaped(text);
    }
    if (part.kind !== 'interpolation') return '';
    if (fieldOf(part, 'type_conversion') || part.children.some(({ text }) => text === '='))
      throw new Unsayable(`It has ${part.text} in a text.`, part.line);
    return textOf(fieldOf(part, 'expression') as TreeNode, fieldOf(part, 'format_specifier')?.text.slice(1) ?? '');
  });
  return pieces.join('');
}
