import { expect, test } from 'vitest';
import { advise } from './advice.js';
import { buildFault, errorsIn } from './diagnostics.js';

const output = `./src/Main.java:3: error: cannot find symbol
        Scanner in;
        ^
  symbol:   class Scanner
  location: class Main
Main.java:5: error: method twice in class Main cannot be applied to given types;
  twice("a");
  ^
  required: int
  found:    String
  reason: argument mismatch; String cannot be converted to int
Main.java:7: error: ';' expected
  int symbol: a
            ^
3 errors
`;

test("javac's errors keep the symbol and the types from their later lines", () => {
  expect(errorsIn(output)).toEqual([
    { message: 'cannot find symbol: class Scanner', at: { file: 'src/Main.java', line: 3 } },
    {
      message: 'method twice in class Main cannot be applied to given types (it takes int, and is given String)',
      at: { file: 'Main.java', line: 5 },
    },
    { message: "';' expected", at: { file: 'Main.java', line: 7 } },
  ]);
  expect(advise(buildFault(output))).toContain('import java.util.*;');
});

test.each([
  ['InputMismatchException', '', /word where nextInt wants a number/],
  ['NoSuchElementException', 'No line found', /more lines than there are/],
  ['NoSuchElementException', '', /none was left/],
  ['NumberFormatException', 'For input string: ""', /text was empty/],
  ['ArrayIndexOutOfBoundsException', 'Index 3 out of bounds for length 3', /count from 0/],
  ['IOException', 'Cannot run program "cmd": error=2', /only on Windows/],
])('%s gets a plain sentence', (error, message, sentence) => {
  expect(advise({ kind: 'crash', error, message, frames: [] })).toMatch(sentence);
});
