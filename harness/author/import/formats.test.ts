import { describe, expect, test } from 'vitest';
import { textFile, textOf } from '../../core/model/file.js';
import { readTests } from './formats.js';
import { programOf } from './reading/programs.js';
import { linesOf } from './remarks.js';

const entries = (files) => Object.entries(files).map(([path, text]) => textFile(path, text));
const paths = (files = []) => files.map(({ path }) => path);

async function read(files, solution?) {
  const programIn = async (code) => programOf(paths(code));
  const origin = { name: 'hw', files: entries(files), solution: solution && entries(solution), remarks: [], programIn };
  const { draft } = await readTests(origin);
  const cases = draft.steps.flatMap((step) => step.cases ?? []);
  return { ...draft, cases, said: linesOf(origin.remarks).join('\n') };
}

test('unknown files get the list of formats', async () => {
  await expect(read({ 'notes.txt': 'hi', 'main.py': 'print(1)' })).rejects.toThrow(
    /Gradescope[\s\S]*Kattis[\s\S]*doctests/,
  );
});

describe('pairs', () => {
  test.each([
    ['1.in', '1.out'],
    ['t1.in.txt', 't1.expected.txt'],
    ['input1.txt', 'output1.txt'],
    ['in/a.txt', 'out/a.txt'],
    ['a/input', 'a/expected_output'],
    ['tests/07_input.txt', 'tests/07_output.txt'],
  ])('%s goes with %s', async (input, output) => {
    const { cases, files, said } = await read({ [input]: 'i', [output]: 'o' });
    const textAt = ({ path }) => textOf(files.find((file) => file.path === path).data);
    expect([cases.length, textAt(cases[0].stdin), textAt(cases[0].transcript), said]).toEqual([1, 'i', 'o', '']);
  });

  test('no file is passed over in silence, and a long output gets room', async () => {
    const { cases, said, limits } = await read({
      ...{ '1.in': '', '1.out': 'x', '1.ans': 'x'.repeat(300 * 1024), '1.args': '-v', '2.in': '' },
      ...{ 'hidden/3.in': '', 'hidden/3.out': '' },
    });
    expect(cases.map(({ transcript, hidden }) => [transcript.path, hidden])).toEqual([
      ['tests/1.ans', undefined],
      ['tests/hidden/3.out', true],
    ]);
    expect(said).toMatch(
      /2\.in: This input has no file of output. \(1 point\)[\s\S]*1\.args: .*\n.*1\.out: It is not used/,
    );
    expect(limits.outputKiB).toBe(600);
  });
});

describe('Kattis', () => {
  const data = (...names) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`data/${name}.in`, ''],
        [`data/${name}.ans`, ''],
      ]),
    );

  test("secret tests are hidden, and judged by the default validator's flags", async () => {
    const { steps, cases, limits, solution } = await read({
      'problem.yaml': 'validator_flags: float_relative_tolerance 1e-4\nlimits: {time_limit: 3}',
      'data/secret/testdata.yaml': 'output_validator_flags: case_sensitive float_absolute_tolerance 0.5',
      'submissions/accepted/old.py': '#!/usr/bin/env python2',
      'submissions/accepted/right.py': '',
      ...data('sample/1', 'secret/overflow'),
    });
    expect(steps.map(({ defaults }) => defaults)).toEqual([
      { ignore: ['case'], tokens: { relative: 1e-4 } },
      { tokens: { relative: 1e-4, within: 0.5 } },
    ]);
    expect(cases.map(({ name, hidden, exit }) => [name, hidden, exit])).toEqual([
      ['1', undefined, 0],
      ['test 1', true, 0],
    ]);
    expect([limits.cpuSeconds, paths(solution)]).toEqual([3, ['right.py']]);
  });

  test.each([
    ['', 'testdata.yaml', 'grader_flags: min\naccept_score: 30', 'accept_score: 35\non_reject: continue'],
    ['2023-07-draft', 'testdata.yaml', 'scoring: {score: 30, aggregation: min}', 'scoring: {score: 35}'],
    ['2025-09', 'test_group.yaml', 'max_score: 30', 'max_score: 70\nscore_aggregation: sum'],
  ])('groups keep their points in the format "%s"', async (version, name, a, b) => {
    const { steps } = await read({
      'problem.yaml': `type: scoring\nproblem_format_version: ${version}`,
      [`data/secret/a/${name}`]: a,
      [`data/secret/b/${name}`]: b,
      ...data('secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'),
    });
    expect(steps.map(({ points, allOrNothing }) => [points, allOrNothing])).toEqual([
      [30, true],
      [70, undefined],
    ]);
  });

  test('a validator of its own is not replaced by a guess', async () => {
    const { steps, said } = await read({ 'problem.yaml': 'name: A\nvalidation: custom', ...data('secret/1') });
    expect([steps, said]).toEqual([[], expect.stringContaining('problem.yaml:2: A program of the package judges')]);
  });
});

describe('GitHub Classroom', () => {
  const json = (...tests) => ({ '.github/classroom/autograding.json': JSON.stringify({ tests }, null, 1) });

  test('a compilation serves the tests after it, and what is left out has its line and points', async () => {
    const { programs, cases, said } = await read(
      json(
        { name: 'builds', setup: 'sudo apt install x', run: 'gcc -o sum sum.c', points: 2 },
        { name: 'adds', run: './sum "a b" -v', input: '1\r\n2', output: '3\r\n', comparison: 'exact', points: 5 },
        { name: 'piped', run: './sum | grep 3', points: 4 },
      ),
    );
    expect(programs).toEqual([{ language: 'c', main: 'sum.c', files: [], build: 'gcc -o sum sum.c', run: './sum' }]);
    expect(cases).toEqual([
      {
        name: 'adds',
        weight: 5,
        args: ['a b', '-v'],
        stdin: { exactly: '1\r\n2' },
        ignore: ['surrounding-space'],
        transcript: '3',
        exit: 0,
      },
    ]);
    expect(said).toMatch(
      /their 6 points:\n.*json:3: "builds".*\n.*json:17: "piped".*\(4 points\)[\s\S]*json:5: .*sudo apt/,
    );
  });

  const repository = {
    'tests/test_a.py': 'import calc\ndef test_one(): pass',
    'tests/test_b.py': 'import calc\ndef test_two(): pass',
    'sum.test.js': 'const sum = require("./sum"); test("adds", () => {})',
    'src/test/java/SumTest.java': 'class SumTest { @Test void adds() { new Sum(); } }',
    'package.json': '{"scripts": {"test": "node --experimental-vm-modules node_modules/jest/bin/jest.js"}}',
  };
  test.each([
    ['pytest', ['tests/test_a.py', 'tests/test_b.py'], undefined, 'calc.py'],
    ['python3 -m pytest -q ./tests/test_b.py::test_two', ['tests/test_b.py'], ['test_two'], 'calc.py'],
    ['pytest tests/ -k one', ['tests/test_a.py', 'tests/test_b.py'], ['*one*'], 'calc.py'],
    ['python -m unittest tests.test_a.A.test_one', ['tests/test_a.py'], ['A::test_one'], 'calc.py'],
    ['npm run test -- sum.test.js', ['sum.test.js'], undefined, 'sum.js'],
    ['mvn -q test -Dtest=SumTest#adds', ['src/test/java/SumTest.java'], ['adds'], 'Sum.java'],
  ])('%s is a suite that is passed whole', async (run, suite, only, main) => {
    const { steps, programs } = await read({ ...json({ name: 'all', run, points: 7 }), ...repository });
    expect([steps, programs[0].main]).toEqual([[{ title: 'all', points: 7, allOrNothing: true, suite, only }], main]);
  });

  test.each([
    'pytest -m slow',
    'pytest -k "a or b"',
    'pytest gone.py',
    'cd x && pytest',
    'bash test.sh',
    'python a.py *',
  ])('%s is left out', async (run) => {
    const { steps, said } = await read({ ...json({ name: 't', run, points: 1 }), ...repository });
    expect([steps, said]).toEqual([[], expect.stringMatching(/json:3: "t": .*\(1 point\)/)]);
  });

  test('a workflow gives a program for each script, with its inputs trimmed', async () => {
    const step = (name) =>
      `{uses: classroom-resources/autograding-io-grader@v1, with: {test-name: t, command: python ${name}.py, input: " 5\\n", expected-output: 1.0, comparison-method: contains}}`;
    const { steps, cases } = await read({
      '.github/workflows/classroom.yml': `jobs: {a: {steps: [${step('a')}, ${step('b')}]}}`,
    });
    expect(steps.map(({ program }) => program)).toEqual(['a', 'b']);
    expect(cases[1]).toMatchObject({ name: 't 2', stdin: { exactly: '5' }, transcript: '{any}1.0{any}' });
  });

  test.each([
    ['{"tests": [\n{"name": "a",\n', /autograding.json:3: This is not valid JSON/],
    ['{"tests": [{"run": "x",\n"points": "2,5"}]}', /autograding.json:2: "points" must be a number/],
    ['{"tests": {}}', /"tests" must be a list/],
  ])('%j is refused with its line', (text, message) =>
    expect(read({ 'autograding.json': text })).rejects.toThrow(message),
  );
});

describe('check50', () => {
  const checks = (...bodies) => ({
    '.cs50.yml': 'check50:\n  files:\n    - !require a.py',
    '__init__.py': `import check50\nfrom re import escape\ndef alone(text):\n  return rf"(?i)^{escape(text)}$"\n${bodies
      .map((body, index) => `@check50.check()\ndef c${index}():\n  """check ${index}"""\n  ${body}\n`)
      .join('')}`,
  });

  test('names, helpers and loops are followed', async () => {
    const body =
      'p = check50.run("python3 a.py 1")\n  for n in [1, "x"]: p.stdin(n, prompt=False)\n  p.stdout(alone("a.b"), "a.b").exit(2)';
    expect((await read(checks(body))).cases).toEqual([
      {
        ...{ name: 'check 0', args: ['1'], ignore: ['case'], exit: 2 },
        turns: [
          { type: '1', optional: true },
          { type: 'x', optional: true },
          { shows: [{ pattern: '(?<![\\s\\S])a\\.b(?![\\s\\S])', means: '"a.b"' }] },
        ],
      },
    ]);
  });

  test.each([
    'out = check50.run("python3 a.py").stdout()\n  if "x" not in out: raise check50.Failure("no")',
    'check50.run("python3 a.py").exit(0)\n  check50.exists("made.txt")',
    'check50.run("python3 a.py").stdin(check50.run("python3 a.py").stdout())',
    'check50.run("python3 a.py", env={"A": "1"}).exit(0)',
    'check50.run("python3 a.py").stdout("(a+)+$")',
    'import os; os.system("touch ran")',
  ])('a check is left out whole: %j', async (body) => {
    const { cases, said } = await read(checks(body));
    expect([cases, said]).toEqual([[], expect.stringMatching(/__init__.py:\d+: "check 0": .*\(1 point\)/)]);
  });

  test('YAML is searched for as plain text', async () => {
    const { cases } = await read({
      '.cs50.yaml': 'check50:\n  checks:\n    sum:\n      - {run: python3 a.py, stdin: [1, 2], stdout: 1+2}',
    });
    expect(cases[0].turns.map(({ type, shows }) => type ?? shows[0].pattern)).toEqual(['1', '2', '1\\+2']);
  });
});

describe('suites', () => {
  test("Gradescope's scripts say which file is handed in, and which tests run", async () => {
    const { programs, steps, files, provided, said } = await read(
      {
        run_autograder:
          '#!/bin/bash\ncp /autograder/submission/calc.py /autograder/source/\ncurl x\npython3 run_tests.py',
        'setup.sh': 'apt-get install -y python3',
        'run_tests.py': 'JSONTestRunner(visibility="after_published").run(loader.discover("tests"))',
        'tests/test_a.py': 'import calc, answers\nclass A:\n  @weight(2)\n  def test_a(self): pass',
        'tests/test_b.py': 'class B:\n  @leaderboard("speed")\n  def test_b(self): pass',
        'old/test_c.py': 'def test_c(): pass',
        'answers.py': '',
        'stack.py': '',
      },
      { 'mine.py': 'import stack' },
    );
    expect(programs).toEqual([{ language: 'python', main: 'calc.py', files: [] }]);
    expect(steps.map(({ suite, points, hidden }) => [suite, points, hidden])).toEqual([
      [['tests/test_a.py'], undefined, true],
      [['tests/test_b.py'], 0, true],
    ]);
    expect([paths(provided), paths(files).includes('answers.py')]).toEqual([['stack.py'], true]);
    expect(said).toMatch(
      /old\/test_c.py: [\s\S]*run_autograder:3: .*curl[\s\S]*setup.sh:1: [\s\S]*test_b.py:2: .*leaderboard/,
    );
  });

  test.each([
    [
      'a.spec.js',
      'a.js',
      "xtest('xtest', f); xdescribe.each([])('b', f);",
      "test('xtest', f); describe.each([])('b', f);",
    ],
    [
      'ATest.java',
      'A.java',
      'class ATest { @Disabled("later") @Test void a() {} }',
      'class ATest {  @Test void a() {} }',
    ],
  ])("Exercism's %s has its tests turned on", async (name, stub, off, on) => {
    const config = JSON.stringify({ files: { solution: [stub], test: [name], example: ['.meta/proof'] } });
    const { files, starter, solution } = await read({
      '.meta/config.json': config,
      '.meta/proof': '',
      [stub]: '',
      [name]: off,
    });
    expect([files.map(({ data }) => textOf(data)), paths(starter), paths(solution)]).toEqual([[on], [stub], [stub]]);
  });

  test("each of TMC's labels is a point", async () => {
    const { steps, programs } = await read({
      '.tmcproject.yml': 'tests_timeout_ms: 5000',
      'src/a.py': '',
      'test/test_a.py':
        "@points('1.a')\nclass A:\n  def test_1(self): pass\n  @points('1.b')\n  def test_2(self): pass",
    });
    expect(steps.map(({ title, points, only }) => [title, points, only])).toEqual([
      ['1.a', 1, ['A']],
      ['1.b', 1, ['A::test_2']],
    ]);
    expect(programs[0].main).toBe('src/a.py');
  });

  test('test files about different programs get a program each', async () => {
    const { programs } = await read({
      'test_a.py': 'import os, pytest\nfrom pot import Pot\ndef test_a(): pass',
      'test_b.py': 'import subprocess\ndef test_b(): subprocess.run("python3 half.py")',
    });
    expect(programs.map(({ name, main }) => [name, main])).toEqual([
      ['pot', 'pot.py'],
      ['half', 'half.py'],
    ]);
  });

  test("a starter's helper is provided, and its examples are no cases", async () => {
    const examples = 'def f():\n  """\n  >>> f()\n  """';
    const { steps, provided, said } = await read({ 'hw.py': `import tools\n${examples}`, 'tools.py': examples });
    expect([steps[0].suite, paths(provided), said]).toEqual([
      ['hw.py'],
      ['tools.py'],
      expect.stringContaining('tools.py: '),
    ]);
  });
});

test('settings that no suite takes are listed by line', async () => {
  const ini = '[pytest]\naddopts = -m fast\npython_files = check_*.py\n';
  const python = await read({ 'test_hw.py': 'import hw\ndef test_a(): pass\n', 'pytest.ini': ini });
  expect(python.said).toMatch(/pytest\.ini:2: pytest's options.*\n.*pytest\.ini:3: Only files/);
  const jest = await read({ 'a.test.js': "require('./a'); test('a', () => {});", 'jest.config.js': '' });
  expect(jest.said).toContain('jest.config.js:1: No configuration');
});
