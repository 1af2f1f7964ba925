import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const first = { call: 'ticket()', returns: 1 };
const python = (step = 1) => `n = 0\ndef ticket():\n    global n\n    n += ${step}\n    return n\n`;

for (const [language, main, tool, source] of [
  ['python', 'main.py', 'python3', `${python()}print(\n    ticket(),\n)\nif __name__ == '__main__':\n    ticket()\n`],
  ['python', 'main.py', 'python3', `${python()}print(ticket())\n`.replaceAll('\n', '\r\n')],
  ['python', 'main.py', 'python3', `${python()}print(ticket())\ndef other(): pass\nassert n == 1\n"Tested."\n`],
  [
    'javascript',
    'main.js',
    'node',
    `let n = 0;\nfunction ticket() {\n  n++;\n  return n;\n}\nconsole.log(ticket ());\nconst other = () => 1;\n`,
  ],
  [
    'javascript',
    'main.js',
    'node',
    `let n = 0;\nfunction ticket() {\n  n++;\n  return n;\n}\nconsole.log(ticket());\n`,
  ],
  [
    'typescript',
    'main.ts',
    'node',
    `let n = 0;\nexport const ticket = (): number => {\n  n++;\n  return n;\n};\nconsole.assert(ticket());\n`,
  ],
]) {
  testWith(tool)(
    `in ${language}, a trial call costs nothing and gets a note: ${JSON.stringify(source.slice(-14))}`,
    async () => {
      const result = await gradeFiles(assignmentWith({ language, main }, [first]), { [main]: source });
      expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
      expect(result.notes).toMatchObject([
        { message: expect.stringContaining('ran without it'), location: { line: 6 } },
      ]);
    },
  );
}

const javascript = 'let n = 0;\nfunction ticket() {\n  n++;\n  return n;\n}\n';
const desk = 'class Desk:\n    def take(self): return ticket()\n';

for (const [language, main, tool, source] of [
  ...[
    'r = ticket(); print(r)',
    'r = ticket()\ntwice = 2 * r\nif twice: print(twice)\ndef other(r): return r',
    'for n in [1, 2]: print(ticket())',
    'total = 0\nfor x in [1, 2]:\n    total += ticket()\nprint(total)',
    `${desk}d = Desk()\nd.take()`,
  ].map((trial) => ['python', 'main.py', 'python3', `${python()}${trial}\n`]),
  ['python', 'main.py', 'python3', `${python('STEP')}def one(): return 1\nSTEP = one()\nr = ticket()\n`],
  ...['const r = ticket();\nconsole.log(r);', 'for (let i = 0; i < 2; i++) console.log(ticket());'].map((trial) => [
    'javascript',
    'main.js',
    'node',
    `${javascript}${trial}\n`,
  ]),
])
  testWith(tool)(`a trial in an assignment or a loop costs nothing: ${JSON.stringify(source.slice(-30))}`, async () => {
    const result = await gradeFiles(assignmentWith({ language, main }, [first]), { [main]: source });
    expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
    expect(result.notes).toMatchObject([{ message: expect.stringContaining('ran without it') }]);
  });

testWith('python3')('set-up above the trial calls still runs', async () => {
  const source = `${python()}def start():\n    global n\n    n = 10\nstart()\nassert ticket() == 11\n`;
  const cases = await tryPython(source, [{ ...first, returns: 11 }]);
  expect(cases.map(verdictOf)).toEqual(['passed']);
});

testWith('python3')('a trial that fails costs only the cases of the function that is wrong', async () => {
  const source = `${python(2)}assert ticket() == 1\ndef two(): return 2\n`;
  const cases = await tryPython(source, [first, { call: 'two()', returns: 2 }]);
  expect(cases.map(verdictOf)).toEqual(['failed: ticket returns 2, but it must return 1.', 'passed']);
});

testWith('python3')('a trial in another file is left out too', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{ call: 'desk.ticket()', returns: 1 }]);
  const result = await gradeFiles(assignment, { 'main.py': 'x = 1', 'desk.py': `${python()}print(ticket())\n` });
  expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
});

testWith('python3')('a wrong function still fails, as it ran', async () => {
  const [item] = await tryPython(`${python(2)}print(ticket())\n`, [first]);
  expect(verdictOf(item)).toBe('failed: ticket returns 4, but it must return 1.');
});

const start = `${python()}def start():\n    global n\n    n = 1\n`;

for (const [fault, source, line] of [
  ['a wrong wrapper', `${python()}def wrap(f): return lambda: f() + 1\nticket = wrap(ticket)\n`, 7],
  ['wrong set-up', `${start}start()\n`, 9],
  ['wrong set-up above a trial call', `${start}start()\nprint(ticket())\n`, 9],
  ['wrong set-up below a trial call', `${start}print(ticket())\nstart()\n`, 10],
  ['a loop of set-up', `${python()}for _ in range(3):\n    ticket()\n`, 6],
  ["a call that sets the program's variable", `${python()}n = ticket()\nprint(n)\n`, 6],
])
  testWith('python3')(`${fault} still fails, and its line is named`, async () => {
    const [item] = await tryPython(source, [first]);
    expect(verdictOf(item)).toMatch(
      new RegExp(`^failed: ticket returns \\d, .* without the code from line ${line} on`),
    );
    expect(item.location.line).toBe(line);
  });

testWith('python3')('a hidden case passes too, and gives no note', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{ ...first, hidden: true }]);
  const result = await gradeFiles(assignment, { 'main.py': `${python()}print(ticket())\n` });
  expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
  expect(result.notes ?? []).toEqual([]);
});
