/** A plain sentence on the usual cause of a compile error or a crash. */
import { uncheckedCodes } from '../../core/model/memory.js';
import type { Fault } from '../../core/model/recording.js';

const forErrors: [RegExp, string][] = [
  [
    /undefined reference to 'main'/,
    'The program has no function named main. Check its spelling, all in small letters.',
  ],
  [/undefined reference to 'vtable/, 'A virtual function of this class is declared, but its body is missing.'],
  [
    /\b(?:\w+_s|itoa|strrev|strupr|strlwr|clrscr|gotoxy|textcolor|_?stricmp)\b|\b(?:dos|direct|process|io|tchar|graphics|stdafx|pch)\.h/,
    'This name is not standard C or C++: only compilers for Windows have it. Use a standard one, such as scanf for scanf_s.',
  ],
  [/\bgets\b/, 'gets was removed from the language. Use fgets, or std::getline in C++.'],
  [
    /undefined reference/,
    'This is used, but no file defines it. Check its spelling and its parameters, and that you handed in every file.',
  ],
  [/multiple definition/, 'Two files define this. A header should only declare it, with extern if it is a variable.'],
  [/No such file|file not found/, 'Check the name in this #include, and that you handed the file in.'],
  [
    /expected (?:.*[‘'];[’']|initializer before)/,
    'A semicolon is probably missing at the end of this line or the one before.',
  ],
  [/at end of input/, 'A closing brace is missing: count the { and } above this line.'],
  [
    /undeclared|was not declared|implicit declaration|does not name a type|unknown type name/,
    'The compiler does not know this name here. Check its spelling, declare it before this line, or add the #include for it.',
  ],
  [/conflicting types/, 'This differs from an earlier declaration, or the function is used before it is declared.'],
  [
    /too (?:few|many) arguments|no matching function/,
    "The arguments of this call do not fit the function's parameters.",
  ],
  [/redefinition|redeclar/, 'This name is defined twice. If it is in a header, add #pragma once at its top.'],
  [
    /stray [‘']|extended character/,
    'This line holds a character that is not code, such as a curly quote. Type it again.',
  ],
  [/lvalue required/, 'Only a variable can be assigned to. To compare, write == and not =.'],
];

const forCrashes: [RegExp, string][] = [
  [
    /^SIGSEGV stack/,
    'It ran out of stack. Look for a function that calls itself without end, or a very large local array.',
  ],
  [
    /^SIGSEGV null/,
    'It followed a NULL pointer. Check what fopen or malloc returned, and that scanf gets & before a number.',
  ],
  [/^SIGABRT \*\*\*/, 'It wrote past the end of an array.'],
  [/^SIGABRT (?:free|malloc|realloc|double)/, 'It freed memory twice, or wrote outside a block that it had allocated.'],
  // From gcc 15, the library has assertions of its own.
  [
    /^SIGABRT Assertion '__\w+ <=? .*size\(\)'/,
    'An index is outside a vector or a string. The last index is size() - 1.',
  ],
  [/^SIGABRT Assertion '!(?:this->)?empty\(\)'/, 'It asked an empty container for an item.'],
  [/^SIGABRT Assertion/, 'The condition of an assert was false.'],
  [/^out_of_range/, 'An index or a key is not there. The last index is size() - 1.'],
  [/^invalid_argument sto/, 'The text that it tried to turn into a number does not begin with one.'],
  [
    /^(?:bad_alloc|bad_array_new_length|length_error)/,
    'It asked for far too much memory. Is a size negative, or never set?',
  ],
];

export function advise(fault: Fault): string | undefined {
  const first = (table: [RegExp, string][], text: string): string | undefined =>
    table.find(([pattern]) => pattern.test(text))?.[1];
  if (fault.kind === 'build') return first(forErrors, fault.errors[0]?.message ?? '');
  return fault.kind === 'crash' ? first(forCrashes, `${fault.error} ${fault.message}`) : undefined;
}

export const notes: Record<string, (detail: string) => string> = {
  getch: () =>
    'getch() waits for a key here, as on Windows. One that only keeps the window open at the end costs nothing.',
  [uncheckedCodes.machine]: () =>
    'Memory errors were not looked for, since this machine cannot. It needs gcc 12 or later, with its address sanitizer.',
  [uncheckedCodes.build]: () =>
    'Memory errors were not looked for, since the program does not build with the address sanitizer.',
  [uncheckedCodes.size]: () =>
    'The search for memory errors was cut short in some case, since it makes the program slower and larger.',
  'windows-command': (command) => `system("${command}") works only on Windows, so it did nothing here.`,
  'windows-header': (name) => `${name} exists only on Windows. A stand-in with its most common functions was used.`,
  'windows-include': (name) =>
    `Only Windows finds the header "${name}". Write its name with the file's own capitals, and with / between folders.`,
  'windows-path': (path) =>
    `Only Windows finds the file "${path}". Write its name with the file's own capitals, and with / between folders.`,
};
