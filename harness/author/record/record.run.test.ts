import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('python3');
const stepHead = 'format: 1\nstep: A\ntitle: T\npoints: 1\ncases:\n';

function lab(solution: string, files: Record<string, string> = {}, programs = '[{language: python, main: p.py}]') {
  const provided = Object.keys(files).some((path) => path.startsWith('provided/')) ? 'provided: provided' : '';
  const cwd = scratch({
    'assignment.yaml': `format: 1\ntitle: T\nprograms: ${programs}\nreference: {solution: solution}\n${provided}`,
    'solution/p.py': solution,
    ...files,
  });
  const run = (args: string[], input = '') => stepgrade(args, { cwd, input });
  const cases = (file = '01-a.yaml') => parse(readFileSync(join(cwd, file), 'utf8')).cases;
  let count = 0;
  /** The keys of the case that was saved, and what was said about it. */
  const record = async (args: string[], input = '') => {
    const { status, stderr } = await run(['record', '.', '--name', `case ${++count}`, ...args], input);
    const { name: _, ...keys } = status === 0 ? cases().at(-1) : { name: '' };
    return { keys, said: stderr };
  };
  return { cwd, run, cases, record };
}

test('the end of input is saved where the program goes on from it, and is a stop where it does not', async () => {
  const { record } = lab(`import sys
if len(sys.argv) > 1:
    print(len(sys.stdin.readlines()), "lines")
else:
    try:
        print("Hi", input("Name? "))
    except KeyboardInterrupt:
        sys.exit("Stopped")
`);
  expect((await record(['count'], 'a\nb\n')).keys.transcript).toBe('<<a>>\n<<b>>\n<<{eof}>>\n2 lines\n');
  expect((await record(['count', '--stdin'], 'a\nb\n')).keys).toEqual({
    args: ['count'],
    stdin: 'a\nb\n',
    transcript: '2 lines\n',
  });
  expect(await record(['count'], 'a\n{stop}\n')).toEqual({
    keys: {},
    said: expect.stringContaining('would check nothing'),
  });
  expect((await record([])).keys).toEqual({ transcript: 'Name?{space}', ending: 'waits' });
  expect((await record([], '{interrupt}\n')).keys).toEqual({
    transcript: 'Name? <<{interrupt}>>\n',
    exit: 1,
    stderr: 'Stopped\n',
  });
});

const pot = `import datetime
class Pot:
    def __init__(self, size): self.size = size
    def pour(self, amount):
        if amount > self.size: raise ValueError("too much")
        self.size -= amount
        return {self.size}
def half(n):
    return Pot(1).pour(n)
def year(): return datetime.date.today().year
def maker(): return [half]
`;

test('calls are recorded with exceptions, stages and the clock, but not with a value that cannot be compared', async () => {
  const { record } = lab(pot);
  expect(await record(['--call', 'half(3)'])).toEqual({
    keys: { call: 'half(3)', raises: 'ValueError' },
    said: expect.stringContaining('threw ValueError'),
  });
  expect(
    (await record(['p = Pot(size=3)', 'p.pour(9)', 'p.pour(1)'].flatMap((call) => ['--call', call]))).keys,
  ).toEqual({
    stages: [
      { call: 'p = Pot(size=3)' },
      { call: 'p.pour(9)', raises: 'ValueError' },
      { call: 'p.pour(1)', returns: { $set: [2] } },
    ],
  });
  expect((await record(['--call', 'year()', '--now', '2031-03-04'])).keys.returns).toBe(2031);
  expect((await record(['--call', 'maker()'])).said).toContain('of type function, which cannot be compared');
});

test('written stages are filled in, and an exception that has become a value is updated', async () => {
  const { run, cases } = lab(pot, {
    '01-a.yaml': `${stepHead}- name: a\n  stages:\n  - call: p = Pot(2)\n  - call: p.pour(3)\n  - {call: p.size}\n- {name: b, call: half(1), raises: ValueError}\n`,
  });
  await run(['record', '.', '--update']);
  expect(cases()).toEqual([
    {
      name: 'a',
      stages: [{ call: 'p = Pot(2)' }, { call: 'p.pour(3)', raises: 'ValueError' }, { call: 'p.size', returns: 2 }],
    },
    { name: 'b', call: 'half(1)', returns: { $set: [0] } },
  ]);
});

test('--free keeps the values, so other sentences pass and other numbers fail', async () => {
  const { cwd, run, record } = lab(`bill = int(input("Bill, up to 100: "))
print(f"A tip on {bill} is {bill / 8:.2f}.")
print("Backwards:", input("Name? ")[::-1])
`);
  expect((await record(['--free'], '20\nkim\n')).keys.turns).toEqual([
    { type: '20' },
    { shows: [{ near: 2.5, within: 0.005 }], type: 'kim' },
    { shows: ['mik'] },
  ]);
  const statusWith = async (divisor: number) => {
    writeFileSync(join(cwd, 'p.py'), `print(int(input()) / ${divisor})\nprint(input("Who? ")[::-1])`);
    return (await run(['check', '.', 'p.py'])).status;
  };
  expect([await statusWith(8), await statusWith(7)]).toEqual([0, 1]);
});

test('a draw is named by a provided file, by its own range, or by a list', async () => {
  const { record } = lab(
    'import random, sys\nprint(random.choice(open("words.txt").read().split()))\nif sys.argv[1:]: print(random.randint(5, 7))',
    { 'provided/words.txt': 'fig\npear\nplum\n' },
  );
  const { draws, transcript } = (await record(['both'])).keys;
  const [word, number] = transcript.split('\n');
  expect(draws).toEqual([
    { from: { file: 'words.txt' }, pick: [word] },
    { from: '5..7', pick: [Number(number)] },
  ]);
  expect((await record(['--draws', 'FIG, PEAR, PLUM'])).keys.draws[0].from).toEqual(['FIG', 'PEAR', 'PLUM']);
  expect((await record(['--draws', 'provided/words.txt'])).keys.draws[0].from).toEqual({ file: 'words.txt' });
});

test('each of several programs is recorded, and audited, in its own steps', async () => {
  const { run, cases } = lab(
    'import tool\nprint("Here comes the answer", tool.two() + 1)',
    { 'solution/q.py': 'print(7)', 'provided/tool.py': 'def two(): return 2' },
    '[{name: p, language: python, main: p.py}, {name: q, language: python, main: q.py}]\nslipCost: 1',
  );
  expect((await run(['record', '.', '--name', 'a'])).stderr).toContain('--program which to record: p or q');
  for (const program of ['p', 'q']) await run(['record', '.', '--name', 'a', '--program', program]);
  expect(cases('02-q.yaml')).toEqual([{ name: 'a', transcript: '7\n' }]);
  expect(JSON.parse((await run(['audit', '.', '--format', 'json'])).stdout)).toMatchObject({
    mutants: 8,
    caught: 8,
    slips: 1,
    slipsByKind: { 'changed text': 1 },
    takenForSlips: [{ file: 'p.py', line: 2 }],
  });
});

testWith('perl')('a plain command gets its exit status, and a warning if it dies or does not flush', async () => {
  const source = 'print "Name? "; $n = <STDIN>; print "Hi $n"; die "boom\\n" if @ARGV;';
  const { record } = lab('', { 'solution/hi.pl': source }, '[{language: command, main: hi.pl, run: perl hi.pl}]');
  expect(await record([], 'Kim\n')).toMatchObject({
    keys: { exit: 0 },
    said: expect.stringContaining('flush its output'),
  });
  expect((await record(['die'], 'Kim\n')).said).toMatch(/If it died.*It said: boom/);
});

test('verify names what is valid but hardly meant, and refuses a value that cannot be compared', async () => {
  const { cwd, run } = lab(
    `${pot}LIMIT = 3\nif __name__ == "__main__": input()`,
    {
      '01-a.yaml': `${stepHead}- {name: a, call: year(), now: 2031-01-01, returns: 2031, calls: {halff: 0}, variables: {LIMT: 1}}\n- {name: b, ending: waits}`,
      '02-b.yaml.txt': stepHead,
    },
    '[{language: python, main: p.py}, {language: command, main: p.sh, run: sh p.sh}]',
  );
  const { stdout } = await run(['verify', '.']);
  expect(stdout.match(/^Warning: .*/gm)).toEqual(
    [
      /02-b.yaml.txt/,
      /halff under "calls".*"half"/,
      /LIMT under "variables".*"LIMIT"/,
      /"a" is skipped for any language/,
      /"b" checks nothing/,
    ].map((text) => expect.stringMatching(text)),
  );
  writeFileSync(join(cwd, '01-a.yaml'), `${stepHead}- {name: a, call: maker(), returns: [1]}`);
  expect(await run(['verify', '.'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot be compared'),
  });
});

test('piped input is kept as it is', async () => {
  const { cwd, record } = lab('import sys\nprint(len(sys.stdin.buffer.read()))\n');
  const exact = { stdin: { exactly: 'a\r\n{eof}' }, transcript: '8\n' };
  expect((await record(['--stdin'], 'a\r\n{eof}')).keys).toEqual(exact);
  expect((await record([], 'a\nb')).keys).toEqual({ stdin: { exactly: 'a\nb' }, transcript: '3\n' });
  const { keys } = await record(['--stdin'], 'x'.repeat(5000));
  expect([readFileSync(join(cwd, keys.stdin.path), 'utf8'), keys.transcript]).toEqual(['x'.repeat(5000), '5000\n']);
});

test('verify names a newline that is in the way, and --update rewrites a file of output', async () => {
  const { cwd, run, cases } = lab('import sys\nprint(len(sys.stdin.read()))\n', {
    '01-a.yaml': `${stepHead}  - {name: short, stdin: ab, transcript: {path: 1.ans}}\n  - {name: wrong, stdin: ab, transcript: x}\n`,
    '1.ans': '2\n',
  });
  expect((await run(['verify', '.'])).stdout.match(/"\w+" passes only when its input has no newline/g)).toEqual([
    '"short" passes only when its input has no newline',
  ]);
  await run(['record', '.', '--update']);
  expect([readFileSync(join(cwd, '1.ans'), 'utf8'), cases()[0].transcript]).toEqual(['3\n', { path: '1.ans' }]);
});
