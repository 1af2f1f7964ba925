import type { Fault } from '../../core/model/recording.js';

/** For each pattern of `Type: message`, what usually causes it. The first that fits is given. */
const causes: [RegExp, string][] = [
  [
    /^ReferenceError: (prompt|alert|confirm|document|window) is not/,
    'That exists only in a browser. In Node, print with console.log, and read with readline-sync, prompt-sync or node:readline.',
  ],
  [
    /^ReferenceError: (require|module|exports|__dirname|__filename) is not/,
    'This file is an ES module, which has import and export in place of require and module.exports. Use one of the two styles throughout.',
  ],
  [
    /^ReferenceError: Cannot access .* before init/,
    'The variable is used before the line that declares it has run. Move the declaration up.',
  ],
  [/^ReferenceError: Must call super/, 'In the constructor of a subclass, call super(…) before you use this.'],
  [
    /^ReferenceError: .* is not defined/,
    'Nothing has this name here. Check its spelling and its capitals, and that it is declared outside the braces that you use it in.',
  ],
  [
    /^TypeError: Assignment to constant/,
    'A variable declared with const cannot be given another value. Declare it with let.',
  ],
  [
    /^TypeError: Cannot (read|set|destructure) propert/,
    'The value before the dot or the bracket is undefined or null. Look for an index past the end, a misspelt property, or a function that returns nothing.',
  ],
  [/^TypeError: Class constructor .* without 'new'/, 'Write new before the name of the class.'],
  [
    /^TypeError: .* is not a (function|constructor)/,
    'What stands before the parentheses cannot be called. Check its spelling, and that the value is of the type that you expect.',
  ],
  [
    /^TypeError: .* is not iterable/,
    'Only an array, a string, a Set or a Map can be gone through like this. For an object, use Object.keys or Object.entries.',
  ],
  [
    /^TypeError: Cannot mix BigInt/,
    'Both sides must be BigInts, or both numbers. Convert one with BigInt(…) or Number(…).',
  ],
  [
    /^RangeError: Maximum call stack/,
    'A function calls itself without end. Check that it has a case that stops, and that each call comes nearer to it.',
  ],
  [/^RangeError: Invalid (array length|count value)/, 'A length or a count is negative, or is not a whole number.'],
  [
    /^Error: Cannot find (module|package) '[^./]/,
    'That package is not installed where the program is graded. Check its spelling, and use only the packages that the course allows.',
  ],
  [
    /^Error: (Cannot find module|Directory import)/,
    'No file has that path. Check that you handed it in. An import must give the whole name of the file, with its ending.',
  ],
  [
    /^Error: ENOENT.*'[A-Za-z]:[\\/]/,
    'That path exists only on your own computer. Name the file without the folders before it.',
  ],
  [/^Error: ENOENT/, 'No file has that name. Check its spelling, and that you handed it in.'],
  [
    /^Error: Command failed: (cls|pause|color|title|chcp|timeout \/)/i,
    'That command exists only on Windows. To clear the screen, use console.clear().',
  ],
  [
    /^Error: readline was closed/,
    'The program asks a question after close() was called. Close the interface only after the last answer.',
  ],
  [
    /^SyntaxError: .*(does not provide an export|Named export)/,
    'The other file exports nothing of that name. A default export is imported without braces, and a named one with them.',
  ],
  [/^SyntaxError: .*JSON/, 'The text that JSON.parse was given is not JSON. It may be empty, or be an object already.'],
  [
    /^SyntaxError: (Cannot use import statement|Unexpected token 'export')/,
    'To use import and export, put "type": "module" in package.json.',
  ],
  [
    /^SyntaxError: .*has already been declared/,
    'The name is declared twice. To give it another value, leave out let or const. Or a function above lacks its closing }.',
  ],
  [
    /^SyntaxError: (await is only valid|Unexpected reserved word)/,
    'await can stand only in a function that is marked async.',
  ],
  [
    /^SyntaxError: (Unexpected end of input|missing [)}\]])/,
    'A bracket is opened and not closed, or a comma or a + is missing, here or on an earlier line.',
  ],
  [
    /^SyntaxError: (Invalid or unexpected token|Unterminated)/,
    'Look for a string with no closing quote, or for curly quotes from a word processor.',
  ],
  [/^SyntaxError: Invalid left-hand side/, 'One = assigns. To compare, write ===.'],
  [/^SyntaxError: Unexpected/, 'Look just before this place for a missing or extra bracket, comma or quote.'],
];

export function advise(fault: Fault): string | undefined {
  if (fault.kind !== 'crash' && fault.kind !== 'syntax') return undefined;
  const text = `${fault.kind === 'crash' ? fault.error : 'SyntaxError'}: ${fault.message}`;
  return causes.find(([pattern]) => pattern.test(text))?.[1];
}

export const notes: Record<string, (detail: string) => string> = {
  'trial-calls': () =>
    'This line runs whenever the file is loaded, and changes what later calls give, so some cases ran without it. Move your own tests to another file.',
  'windows-path': (path) =>
    `The file is named ${path}. Your program spells that in a way that works only on Windows, so use the same capitals, and / between folders.`,
};
