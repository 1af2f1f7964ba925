import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openAssignment } from '../../../author/export/open-assignment.js';
import { loadAssignment } from '../../../host/files/load-assignment.js';
import { openGrader } from '../../../host/grading/open-grader.js';
import { condaPython } from '../../../languages/python/testing/pythons.js';
import { assignmentWith, casesOf, gradeFiles } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const withPackages = condaPython('python-packages');
const die = { call: 'roll()', outcomes: [1, 2, 3, 4, 5, 6] };
const game = (typed, pick = 4) => ({ draws: [{ from: '1..6', pick: [pick] }], transcript: `<<${typed}>>\n${pick}\n` });

/** For each case: "same" where it fails for its seed, and otherwise its status or its message. */
async function verdictsOn(language, main, source, cases, options) {
  const result = await gradeFiles(assignmentWith({ language, main }, cases), { [main]: source }, options);
  const isSame = (message) => /^The random numbers are the same every time/.test(message);
  return casesOf(result).map(({ status, message }) => (isSame(message) ? 'same' : (message ?? status)));
}

const python = (ways) => `import os, random, time\nway = input()\n${ways}\nprint(random.randint(1, 6))\n`;
const inPython = (...given) => verdictsOn('python', 'main.py', ...given);

testWith('python3')('a fixed seed is charged once, on the first case with draws, at its line', async () => {
  const cases = [{ turns: [{ type: 'a' }, { shows: [{ pattern: '\\d' }] }] }, game('a'), game('b', 2)];
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [
    ...cases,
    { ...game('c'), hidden: true },
  ]);
  const source = { 'main.py': python('random.seed(3)') };
  const all = casesOf(await gradeFiles(assignment, source));
  expect(all.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed', 'passed']);
  expect(all[1]).toMatchObject({ message: expect.stringContaining('the seed 3.'), location: { line: 3 } });
  expect(casesOf(await gradeFiles(assignment, source, { case: 'case 3' }))).toMatchObject([{ status: 'passed' }]);
});

for (const [ways, verdict, typed = '7'] of [
  ['SEED = 42\ndef start(n): random.seed(n)\nstart(SEED)', 'same'],
  ['random = random.Random("game")', 'same'],
  ['start = time.time()\nrandom.seed(6 * 7)', 'same'],
  ['random.seed(os.getpid() % 1 + os.urandom(1)[0] % 1 + len(b"a"))', 'same'],
  ['random.seed(7)', 'same'],
  ['random.seed(b"game" * 50)', 'same'],
  ['random.seed(3)\nrandom.seed()', 'passed'],
  ['random.seed(time.time())', 'passed'],
  ['random.seed(int(time.time()) % 100)', 'passed'],
  ['random.seed(int(time.monotonic()) // 3600)', 'passed'],
  ['random.seed("a game" * 50 + time.strftime("%F"))', 'passed'],
  ['random.seed(os.urandom(8))', 'passed'],
  ['random.seed(int.from_bytes(os.urandom(2500), "big"))', 'passed'],
  ['random.seed(os.getpid() // 1000)', 'passed'],
  ['random.seed(id(int))', 'passed'],
  ['random.seed(int(way))', 'passed'],
  ['random.seed(int(way) % 2)', 'passed'],
  ['random.seed(len(way))', 'passed', 'Ann'],
  ['random.seed({"7": 7}[way])', 'passed'],
  ['board = random.Random(3)', 'passed'],
])
  testWith('python3')(`in Python, ${JSON.stringify(ways)}`, async () => {
    expect(await inPython(python(ways), [game(typed), game(typed)])).toEqual([verdict, 'passed']);
  });

testWith('python3')('a seed may come from an argument, a variable, a file or piped input', async () => {
  const { draws } = game('a');
  for (const [seed, given] of [
    ['sys.argv[1]', { args: ['5'] }],
    ['SEED', { variables: { SEED: 5 } }],
    ['open("seed.txt").read()', { files: { 'seed.txt': '5' } }],
    ['input()', { stdin: { exactly: '5' } }],
  ]) {
    const source = `import random, sys\nSEED = 1\nrandom.seed(2 * int(${seed}))\nprint(random.randint(1, 6))\n`;
    expect(await inPython(source, [{ ...given, draws, transcript: '4\n' }]), seed).toEqual(['passed']);
  }
});

for (const [body, verdict] of [
  ['random.seed(3); return random.randint(1, 6)', 'same'],
  ['face = random.randint(1, 6); random.seed(1); return face', 'same'],
  ['face = random.randint(1, 6); random.seed(face); return face', 'passed'],
  ['random.seed(seed + 1); return random.randint(1, 6)', 'passed'],
])
  testWith('python3')(`in a call, ${JSON.stringify(body)}`, async () => {
    const source = `import random\ndef roll(seed):\n    """Once each time (a fair die)."""\n    ${body}\n`;
    expect(await inPython(source, [{ ...die, call: 'roll(6)' }])).toEqual([verdict]);
  });

for (const [code, verdict] of [
  ['numpy.random.seed(3)\nprint(numpy.random.randint(1, 7))', 'same'],
  ['print(numpy.random.default_rng(seed=3).integers(1, 7))', 'same'],
  ['print(numpy.random.RandomState(3).randint(1, 7))', 'same'],
  ['print(numpy.random.randint(1, 7))', 'passed'],
  ['print(numpy.random.default_rng().integers(1, 7))', 'passed'],
])
  testWith(withPackages)(`with NumPy, ${JSON.stringify(code)}`, async () => {
    expect(await inPython(`import numpy\ninput()\n${code}\n`, [game('a')], { python: withPackages })).toEqual([
      verdict,
    ]);
  });

testWith('python3')('it is no fault where the spec, the starter or the reference has a fixed seed', async () => {
  async function statusWith(key, start) {
    const settings = key === 'starter' ? { starter: 'given' } : { reference: { solution: 'given' } };
    const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [game('a')], settings);
    mkdirSync(join(assignment, 'given'));
    writeFileSync(join(assignment, 'given', 'main.py'), python(start));
    return casesOf(await gradeFiles(assignment, { 'main.py': python('random.seed(3)') }))[0].status;
  }
  const asked = assignmentWith({ language: 'python', main: 'main.py' }, [game('a')], { fixedSeed: true });
  expect((await gradeFiles(asked, { 'main.py': python('random.seed(3)') })).score).toBe(1);
  for (const key of ['starter', 'reference']) {
    expect(await statusWith(key, 'random.seed(42)'), key).toBe('passed');
    expect(await statusWith(key, 'random.seed(time.time())'), key).toBe('failed');
  }
});

testWith('python3')('an export, which has no reference, allows a fixed seed where the reference has one', async () => {
  for (const [start, settings, allowed] of [
    ['random.seed(42)', {}, true],
    ['random.seed(time.time())', {}, undefined],
    ['', { fixedSeed: true }, true],
  ]) {
    const reference = { solution: 'given' };
    const folder = assignmentWith({ language: 'python', main: 'main.py' }, [game('a')], { reference, ...settings });
    mkdirSync(join(folder, 'given'));
    writeFileSync(join(folder, 'given', 'main.py'), python(start));
    const grader = await openGrader(await loadAssignment(folder), {});
    const { fixedSeed } = await openAssignment(grader, false).finally(() => grader.close());
    expect(fixedSeed, start).toBe(allowed);
  }
});

const java = (body) => `import java.util.*;
public class Main { public static void main(String[] args) { new Scanner(System.in).nextLine(); ${body} } }`;
const show = 'System.out.println(1 + dice.nextInt(6));';
const c = (start) => `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>
int roll(void) { return 1 + rand() % 6; }
int main(void) { ${start} getchar(); printf("%d\\n", roll()); }`;
const cpp = (engine) => `#include <cstdio>\n#include <random>
int roll() { ${engine}; return std::uniform_int_distribution<int>(1, 6)(engine); }
int main() { std::getchar(); std::printf("%d\\n", roll()); }`;
const seeding = 'std::seed_seq seeds{std::random_device{}()}; static std::mt19937 engine; engine.seed(seeds)';

for (const [language, main, tool, programs] of [
  [
    'java',
    'Main.java',
    'javac',
    [
      [java(`long start = System.nanoTime(); Random dice = new Random(); dice.setSeed(42L); ${show}`), ['same']],
      [java(`Random board = new Random(42), dice = new Random(System.nanoTime()); ${show}`), ['passed']],
      [java(`Random dice = new Random(System.currentTimeMillis() / 86_400_000); ${show}`), ['passed']],
      [java(`Random dice = new Random(ProcessHandle.current().pid() / 1000); ${show}`), ['passed']],
    ],
  ],
  [
    'c',
    'main.c',
    'cc',
    [
      // The call leaves main out, so it shows nothing.
      [c(''), ['passed', 'same']],
      [c('time(NULL); srand(987654321);'), ['same']],
      [c('srand(time(NULL));'), ['passed']],
      [c('int here; srand((unsigned long)&here >> 16);'), ['passed']],
      [c('srand(getpid() / 1000);'), ['passed']],
    ],
  ],
  [
    'cpp',
    'main.cpp',
    'c++',
    [
      [cpp('std::mt19937 engine'), ['same', 'passed']],
      [cpp('std::seed_seq seeds{1, 2}; static std::mt19937 engine(seeds)'), ['same']],
      [cpp(seeding), ['passed']],
    ],
  ],
]) {
  testWith(tool)(`in ${language}, only a game that is the same every time fails`, async () => {
    const verdicts = programs.map(([source, { length }]) =>
      verdictsOn(language, main, source, [die, game('a')].slice(-length)),
    );
    expect(await Promise.all(verdicts)).toEqual(programs.map(([, expected]) => expected));
  });
}
