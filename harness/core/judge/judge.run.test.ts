import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('python3');
const statuses = async (source, cases) => (await tryPython(source, cases)).map(({ status }) => status[0]).join('');

test('each comparison option forgives its own difference, and no other', async () => {
  const texts = {
    'trailing-space': 'Hi \\nYo\\t',
    case: 'HI\\nyo',
    'blank-lines': '\\nHi\\n\\nYo',
    colour: '\\033[1;31mHi\\033[0m\\nYo',
    'clear-screen': '\\033[2J\\033[HHi\\nYo',
  };
  const options = Object.keys(texts);
  for (const [option, text] of Object.entries(texts)) {
    const cases = [[option], options.filter((other) => other !== option)].map((ignore) => ({
      ignore,
      transcript: 'Hi\nYo\n',
    }));
    expect(await statuses(`print("${text}")`, cases), option).toBe('pf');
  }
});

test('wildcards and optional text', async () => {
  const transcripts = [
    'took {pattern:\\d+} s{optional:!}\nbye\n',
    'took{any}bye\n',
    'took {pattern:\\d} s\nbye\n',
    '{any}hello\n',
    'took 12 s\n',
  ];
  expect(
    await statuses(
      'print("took 12 s\\r\\nbye")',
      transcripts.map((transcript) => ({ transcript })),
    ),
  ).toBe('ppfff');
});

test('free turns, an optional read and a worked-out answer', async () => {
  const quiz =
    'import sys\nif sys.argv[1:]: input("Ready?")\nprint("Right" if input("What is 17 + 25? ") == "42" else "Wrong")';
  const turns = (offset) => [
    { optional: true, shows: ['Ready'], type: '' },
    { type: { from: '(\\d+) \\+ (\\d+)', answer: `Number(match[1]) + Number(match[2]) + ${offset}` } },
    { shows: ['Right'], never: [{ pattern: 'Wr.ng' }] },
  ];
  expect(
    await statuses(quiz, [
      { turns: turns(0) },
      { args: ['x'], turns: turns(0) },
      { turns: turns(1) },
      { turns: [{ type: { from: 'absent' } }] },
    ]),
  ).toBe('ppff');
});

for (const [what, prompts, status] of [
  ['a line of its own', '"Rules\\nGuess: ", "No.\\nGuess: ", "No.\\nGuess: "', 'p'],
  ['another prompt', '"Guess: ", "One letter: ", "One letter: "', 'p'],
  ['a line where there is no prompt', '"Rules\\n", "No.\\n", "No.\\n"', 'p'],
  ['a line that the rules hold too', '"Letters only\\nGuess: ", "Letters only\\nAgain: ", "No\\nGuess: "', 'p'],
  ['a prompt of two lines', '"Your turn!\\n> ", "Your turn!\\n> ", "No.\\n> "', 'f'],
  ['the prompt alone, the second time', '"Rules\\nGuess: ", "No.\\nGuess: ", "\\nGuess: "', 'f'],
  ['silence', '"Rules\\n", "", "No.\\n"', 'f'],
])
  test(`${what} is ${status === 'p' ? 'a' : 'no'} message`, async () => {
    const turns = [{ type: '1' }, { message: true, type: '2' }, { message: true, type: 'a' }];
    expect(await statuses(`for prompt in ${prompts}: input(prompt)`, [{ turns }])).toBe(status);
  });

test('runs of one case share files, and cases do not', async () => {
  const counter = 'with open("n.txt", "a+") as f:\n    f.write("x"); f.seek(0); print(f.read())';
  const twice = { runs: [{ transcript: 'x\n' }, { transcript: 'xx\n', filesAfter: { 'n.txt': 'xx' } }] };
  expect(
    await statuses(counter, [twice, twice, { transcript: 'x\n' }, { transcript: 'x\n', filesAfter: { 'n.txt': 'y' } }]),
  ).toBe('pppf');
});

test('types count in values', async () => {
  const pairs = [
    ['1', 1],
    ['0.1 + 0.2', 0.3],
    ['(1,)', { $tuple: [1] }],
    ['None', { $oneOf: [[], null] }],
    ['True', 1],
    ['1.0', 1],
    ['(1,)', [1]],
    ['None', false],
    ['{1}', [1]],
  ];
  const source = pairs.map(([value], index) => `def f${index}(): return ${value}`).join('\n');
  expect(
    await statuses(
      source,
      pairs.map(([, returns], index) => ({ call: `f${index}()`, returns })),
    ),
  ).toBe('ppppfffff');
});

test('a build step runs once, before the cases', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py', build: 'echo made >> note.txt' }, [
    { transcript: 'made\n\n' },
    { transcript: 'made\n\n' },
  ]);
  expect(casesOf(await gradeFiles(assignment, { 'main.py': 'print(open("note.txt").read())' })).map(verdictOf)).toEqual(
    ['passed', 'passed'],
  );
});
