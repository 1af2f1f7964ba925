import type { Fault } from '../../core/model/recording.js';

/** A pattern for "Type: message", or for a syntax error's message, and what usually causes it. The first that fits is used. */
type Advice = [RegExp, string];

const crashes: Advice[] = [
  [/^UnboundLocalError/, 'The function uses this variable before it gives it a value.'],
  [
    /^NameError/,
    'Nothing has this name yet. Check its spelling, and that a line above gives it a value with one = sign, defines it or imports it.',
  ],
  [
    /^ModuleNotFoundError: No module named '(winsound|winreg|win32\w*)'/,
    'This module exists only on Windows, and the program is graded on another system. Do without it.',
  ],
  [
    /^ModuleNotFoundError/,
    'The module is not installed where the program is graded. If it is your own file, hand it in, and check the capitals in its name.',
  ],
  [
    /^(ImportError|AttributeError).*(circular import|consider renaming)/,
    'Two files import each other, or one of your files has the name of a module that you import.',
  ],
  [/^ImportError/, 'The module has nothing with this name. Check its spelling.'],
  [
    /^(TypeError|AttributeError).*'NoneType'/,
    'A value here is None. A function without a return statement gives None, and so do methods such as sort and append.',
  ],
  [
    /^TypeError: unsupported operand.*: 'str' and 'str'/,
    'Both sides are text. To calculate with them, convert each, as with int().',
  ],
  [
    /^TypeError: (can only concatenate str|.*(operand|not supported between).*'str'|can't multiply sequence)/,
    'Text and another type of value are mixed here. Convert one of them, as with int() or str().',
  ],
  [/^TypeError.*not callable/, 'Round brackets follow a value that is not a function.'],
  [
    /^TypeError: \w+\(\) takes no arguments$/,
    'The class has no __init__ method. Check its spelling: it has two underscores on each side.',
  ],
  [
    /^TypeError: \w+\.\w+\(\) takes \d+ positional/,
    'The call does not match the parameters of the method. It is also given its object, so self must be the first of them.',
  ],
  [
    /^TypeError.*(positional argument|keyword argument|takes no arguments)/,
    'The call does not match the parameters of the function.',
  ],
  [/^TypeError.*indices must be integers/, 'An index must be a whole number.'],
  [/^TypeError.*is not iterable/, 'A single value stands where one with items is needed, such as a list or a string.'],
  [/^TypeError.*is not subscriptable/, 'Square brackets follow a value that has no item at any index.'],
  [
    /^TypeError: (unsupported operand|can only concatenate|.* not supported between)/,
    'The two sides have types that cannot be used together in this way.',
  ],
  [/^ValueError: (max|min)\(\) .*empty/, 'An empty list has no greatest or least item. Deal with that case first.'],
  [/^ValueError: .*not in (list|tuple)/, 'The item is not there. Test for it with "in" first.'],
  [
    /^TypeError: '(str|tuple)' object does not support item assignment/,
    'A string or a tuple cannot be changed. Build another, or use a list.',
  ],
  [
    /^AttributeError: module '/,
    'The module has nothing with this name. Check the spelling, and that none of your own files has the name of a module that comes with Python.',
  ],
  [
    /^AttributeError/,
    'The value has no attribute with this name. Check the spelling, and that the value has the type that you expect.',
  ],
  [
    /^ValueError: (invalid literal for int|could not convert string)/,
    'The text is not a number of that kind. Check it before converting it, or catch the ValueError.',
  ],
  [
    /^ValueError: (not enough|too many) values to unpack/,
    'The number of names on the left differs from the number of values on the right.',
  ],
  [
    /^IndexError/,
    'There is no item at this index. Indexes go from 0 to the length minus 1, and an empty list has none.',
  ],
  [/^KeyError/, 'The dictionary has no such key. Test for it with "in", or use get().'],
  [/^ZeroDivisionError/, 'The divisor is 0 here. Deal with that case before dividing.'],
  [
    /^RecursionError/,
    'The function keeps calling itself. It needs a case that returns without another call, and each call must come nearer to it.',
  ],
  [/^EOFError: (EOF when reading a line)?$/, 'It read more lines than the input has.'],
  [/^SystemExit/, 'exit ends the whole program, and the test with it. Return in place of exiting.'],
  [/^KeyboardInterrupt/, 'Ctrl-C was pressed. Catch the KeyboardInterrupt to end the program in your own way.'],
  [
    /^FileNotFoundError.*'[A-Za-z]:[\\/]/,
    "This path exists only on your own computer. Give the file's name without the drive and folders.",
  ],
  [
    /^FileNotFoundError.*\\[abfnrtvx]/,
    'In a string, a backslash and the letter after it can make one special character. Write the path with / between its parts.',
  ],
  [
    /^FileNotFoundError/,
    'There is no file with this name in the folder where the program runs. Check the name, and hand the file in if it is your own.',
  ],
  [/^UnicodeDecodeError/, 'The file is not in the encoding that it is read with. Save it as UTF-8.'],
];

const syntaxErrors: Advice[] = [
  [
    /expected an indented block/,
    'The lines after a colon must be indented. A block with nothing to do needs the statement pass.',
  ],
  [
    /unexpected indent|unindent does not match/,
    'This line must begin in the same column as the other lines of its block.',
  ],
  [/inconsistent use of tabs/, 'Some lines are indented with tabs and some with spaces. Use spaces for all.'],
  [
    /was never closed|unexpected EOF|unmatched|does not match opening/,
    'Each opening bracket needs a closing one of the same kind.',
  ],
  [/unterminated|EOL while scanning/, 'A string lacks its closing quotation mark.'],
  [/unicodeescape/, 'In a string, a backslash begins a special character. Write a path with / between its parts.'],
  [
    /invalid (non-printable )?character/,
    'The line has a character that Python does not allow, such as a curly quotation mark. Type the line again.',
  ],
  [/^invalid syntax$/, 'Look for a missing colon, comma or bracket, on this line and the one before it.'],
];

export function advise(fault: Fault): string | undefined {
  const find = (table: Advice[], text: string): string | undefined => table.find(([fits]) => fits.test(text))?.[1];
  if (fault.kind === 'crash' && fault.readsOnImport)
    return 'It reads input while a test imports the file. Put the lines that start the program under: if __name__ == "__main__":';
  if (fault.kind === 'crash') return find(crashes, `${fault.error}: ${fault.message}`);
  return fault.kind === 'syntax' ? find(syntaxErrors, fault.message) : undefined;
}

export const styleMessages: Record<string, (...details: string[]) => string> = {
  'header-comment': () => 'Begin the file with a comment that gives your name and says what the program does.',
  docstrings: (name) => `${name} has no docstring.`,
  'snake-case': (name) => `Write ${name} in small letters, with underscores between the words.`,
  'verb-names': (name) => `No verb was recognised in the name ${name}. Say what the function does.`,
  indents: () => 'Indent each block by four spaces.',
  'operator-spaces': (operator) => `Put a space on each side of ${operator}.`,
  'magic-numbers': (number) => `Give the number ${number} a name, as a constant.`,
  'short-functions': (name, length, most) => `${name} has ${length} lines of code. Split it, to at most ${most}.`,
};

export const notes: Record<string, (detail: string) => string> = {
  'trial-calls': () =>
    'This line runs whenever the file is imported, and changes what later calls give, so some cases ran without it. Put it under: if __name__ == "__main__":',
  unguarded: () =>
    'This line starts the program whenever the file is imported. Put it under: if __name__ == "__main__":',
  'letter-case': (path) =>
    `The file is called ${path}. Only some systems, such as Windows, find it by a name with other capitals.`,
  backslash: (path) => `A backslash in a path works only on Windows. Write ${path}, which works everywhere.`,
  'windows-1252': () =>
    'The file that is read here is not UTF-8, so it was read as Windows-1252. Save it as UTF-8, and open it with encoding="utf-8".',
  'windows-command': (command) => `The command ${command} exists only on Windows, so it was left out.`,
  msvcrt: () => 'The module msvcrt exists only on Windows. Each typed line was taken as one key.',
};
