import type { Fault } from '../../core/model/recording.js';

type Advice = [pattern: RegExp, sentence: string][];

/** Each is tried on "Error: message". */
const crashes: Advice = [
  [/^NoSuchMethodError: main must/, 'Begin it with: public static void main(String[] args).'],
  [/^NoSuchMethodError: .* must be static/, 'It is called without an object, so write static before its return type.'],
  [/^NullPointerException:/, 'Something on this line is null: give the variable or field an object before it is used.'],
  [
    /^InputMismatchException:/,
    'The next thing typed was not of the kind that this line reads, such as a word where nextInt wants a number.',
  ],
  [
    /^NoSuchElementException: No line found$/,
    'It read more lines than there are, or read on after a Scanner on System.in was closed.',
  ],
  [/^NoSuchElementException: $/, 'It asked for another value when none was left.'],
  [
    /^IllegalStateException: Scanner closed/,
    'The Scanner was closed before this line. Close it only when the program has read all its input.',
  ],
  [
    /^NumberFormatException: (For input string: ""|empty String)/,
    'The text was empty, so there is no number to read in it.',
  ],
  [
    /^NumberFormatException:/,
    'The text is not a number of that kind. Look for spaces, letters or a decimal point in it.',
  ],
  [/^\w*IndexOutOfBoundsException:/, 'Positions count from 0, so the last one is the length minus 1.'],
  [/^ArithmeticException: \/ by zero/, 'Check that the number after / or % is not 0 before you divide by it.'],
  [/^StackOverflow/, 'A method calls itself without end. Check that every call comes nearer to the case that stops.'],
  [
    /^ConcurrentModificationException:/,
    'A collection was changed inside a loop over it. Use removeIf, or loop over a copy.',
  ],
  [/^ClassCastException:/, 'The object is not of the class that it is cast to. Check it with instanceof first.'],
  [
    /^UnsupportedOperationException: $/,
    'A list from List.of or Arrays.asList cannot grow or shrink. Copy it into a new ArrayList.',
  ],
  [
    /^(IllegalFormat|MissingFormat|UnknownFormat)\w*:/,
    'The format does not fit its values: %d is for whole numbers, %f for decimals, %s for text, and %% prints %.',
  ],
  [
    /^(FileNotFound|NoSuchFile)Exception:/,
    'Name the file as the exercise does, without a folder of your own computer.',
  ],
  [/^IOException: Cannot run program "(cmd|cls)/, 'That command exists only on Windows. Remove the line that runs it.'],
  [/^HeadlessException:/, 'The program opens a window, and there is no screen here. Use System.in and System.out.'],
];

const compileErrors: Advice = [
  [
    /^cannot find symbol: class (Scanner|Random|(Array|Linked)?List|(Hash|Tree)?(Map|Set))$/,
    'Import it: put import java.util.*; at the top of the file.',
  ],
  [/^cannot find symbol: variable (Arrays|Collections)$/, 'Import it: put import java.util.*; at the top of the file.'],
  [
    /^cannot find symbol: variable IO$|^class, interface.* expected|preview feature|not supported in -source/,
    'Check that the braces match, and that the code needs no later Java than the course uses.',
  ],
  [/^cannot find symbol: class/, 'Check its spelling, that it is imported, and that its file was handed in.'],
  [
    /^cannot find symbol: variable/,
    'Check its spelling, and that it is declared before this line, within the same braces.',
  ],
  [/^cannot find symbol: method/, 'Check its spelling and the types of its arguments.'],
  [
    /^package .* does not exist/,
    'Check its spelling and capital letters. Remove an import that the program does not use.',
  ],
  [
    /^non-static .* static context/,
    'A static method, such as main, can use only what is static too, or what it reaches through an object.',
  ],
  [/^missing return statement/, 'Every way through the method must end in a return, also when no if is true.'],
  [/might not have been initialized/, 'Give the variable a value where it is declared.'],
  [/possible lossy conversion/, 'The value may not fit that type. Use the wider type, or a cast such as (int).'],
  [/^incompatible types/, 'The value is of another type than is needed here. In a condition, compare with ==, not =.'],
  [/^unreported exception/, 'Put the call in try and catch, or add throws to the method.'],
  [/^reached end of file while parsing/, 'A closing brace } is missing.'],
  [/^';' expected/, 'End the statement with a semicolon.'],
  [/is already defined in/, 'Declare it once. To change it later, leave out the type.'],
];

const adviceFor = (text: string, advice: Advice): string | undefined =>
  advice.find(([pattern]) => pattern.test(text))?.[1];

export function advise(fault: Fault): string | undefined {
  if (fault.kind === 'crash') return adviceFor(`${fault.error}: ${fault.message}`, crashes);
  return fault.kind === 'build' ? adviceFor(fault.errors[0]?.message ?? '', compileErrors) : undefined;
}

export const notes: Record<string, (detail: string) => string> = {
  'left-out': (file) => `${file} does not compile. The program does not use it, so it was left out.`,
  'windows-name': (name) =>
    `The file name "${name}" works only on Windows. Write it with / and with the same capital and small letters as the file has.`,
  constant: (name) => `A case could not give ${name} another value, because it is final. Remove the word final.`,
};
