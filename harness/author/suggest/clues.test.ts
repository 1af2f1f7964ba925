import { expect, test } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { readSourceFile } from '../../core/source/source.js';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { SolutionClues } from './clues.js';

test.each([
  ['python', 'age = int(input())\nif age >= 18: pass', [17, 18, 19]],
  ['python', 'if int(input()) >= 18: pass', [17, 18, 19]],
  ['python', 'while input("Again? ").lower() == "y": pass', ['y']],
  ['python', 'if len(input()) > 8: pass', []],
  ['python', 'if int(input()) % 7 == 3: pass', []],
  ['javascript', 'if ((await terminal.question("? ")) === "y") {}', ['y']],
  ['java', 'class A { void f() { if (keys.nextLine().equals("y")) {} } }', ['y']],
])('in %s, what the first line of %j reads is compared with %j', async (name, text, constants) => {
  const language = languageOf(name);
  const file = await readSourceFile(textFile(`main${language.extensions[0]}`, text), language, parserFor);
  const { compared, texts } = new SolutionClues([file], language).ofRead({ file: file.path, line: 1 });
  expect([...compared, ...texts]).toEqual(constants);
});
