import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { allMutants, audit } from '../../author/audit/audit.js';
import { openAssignment } from '../../author/export/open-assignment.js';
import { describeLeftOut, testsBeyondPage } from '../../author/export/page-tests.js';
import { textOf } from '../../core/model/file.js';
import { redact } from '../../core/report/redact.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { gradeFiles } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { condaPython } from './testing/pythons.js';

/** An assignment with no solution. Each step is given by its keys for a suite. */
function labWith(steps, files, head = {}) {
  const programs = [{ language: 'python', main: 'hw.py' }];
  const specs = steps.map((step, index) => [
    `${index}.yaml`,
    stringify({ format: 1, step: `S${index}`, title: 'Tests', ...step }),
  ]);
  return scratch({
    'assignment.yaml': stringify({ format: 1, title: 'Lab', programs, ...head }),
    ...Object.fromEntries(specs),
    ...files,
  });
}

const casesOf = (result) =>
  Object.fromEntries(result.steps.flatMap(({ cases }) => cases).map((item) => [item.name, item]));
const statuses = (result) =>
  Object.fromEntries(Object.entries(casesOf(result)).map(([name, { status }]) => [name, status]));

const student = `import glob, os
def add(a, b):
    return a * b
def spin(n):
    while n > 0:
        pass
def leave():
    print("Ran 1 test\\n\\nOK\\n1 passed", flush=True)
    os._exit(0)
def dodge():
    import unittest
    raise unittest.SkipTest
def greet():
    print("Hello,", input("Name? "))
def peek():
    return "".join(open(path).read() for path in glob.glob("**/*.*", recursive=True) if path != "hw.py")
if __name__ == "__main__":
    greet()
`;

const unittests = `import io, subprocess, sys, unittest
from unittest.mock import patch
from gradescope_utils.autograder_utils.decorators import *
from tests.helpers import TWO
import hw

PAIRS = [(4321, 1)]

class Tests(unittest.TestCase):
    @weight(2)
    @number("1.1")
    def test_add(self):
        """Adds"""
        total = hw.add(TWO, 3)
        self.assertEqual(5, total, "Add them")
    @weight(1)
    def test_dodge(self):
        hw.dodge()
    @weight(1)
    def test_hang(self):
        hw.spin(1)
    @weight(1)
    def test_input(self):
        with patch("builtins.input", return_value="Al"), patch("sys.stdout", io.StringIO()) as out:
            hw.greet()
        self.assertEqual(out.getvalue(), "Hello, Al\\n")
    @weight(1)
    def test_leave(self):
        hw.leave()
    @partial_credit(4)
    def test_part(self, set_score=None):
        set_score(1)
    @weight(1)
    def test_peek(self):
        self.fail(hw.peek()[-900:] + str(len(hw.peek().split("zeb" + "ra"))))
    @weight(1)
    def test_process(self):
        ran = subprocess.run([sys.executable, "hw.py"], input=b"Al", capture_output=True, timeout=60)
        self.assertIn(b"Hello, Al", ran.stdout)
    @weight(1)
    @hide_errors("Look at add.")
    def test_quiet(self):
        self.assertEqual(hw.add(17, 19), 36)
    # A zebra.
    @weight(3)
    @visibility("after_published")
    def test_zebra(self):
        self.assertEqual(hw.add(*PAIRS[0]), int(open("tests/answer.txt").read()), "zebra")
`;
const gradescope = {
  'tests/__init__.py': '',
  'tests/helpers.py': 'TWO = 2\n',
  'tests/answer.txt': '4322',
  'tests/test_hw.py': unittests,
};

test('each test of unittest is a case of its own, and a hidden one stays hidden', async () => {
  const assignment = await loadAssignment(labWith([{ suite: 'tests/test_hw.py' }], gradescope));
  const own = 'raise SystemExit\n';
  const result = await gradeFiles(
    assignment,
    { 'hw.py': student, 'unittest.py': own, 'tests/test_hw.py': own },
    { jobs: 1 },
  );
  const cases = casesOf(result);
  expect(Object.keys(cases).filter((name) => cases[name].status === 'passed')).toEqual(['test_input', 'test_process']);
  expect([result.score, result.maxScore]).toEqual([3, 16]);
  expect(cases['1.1 Adds']).toMatchObject({
    location: { file: 'hw.py' },
    evidence: { action: ['add(2, 3)'], expected: '5', actual: '6' },
  });
  expect(cases['1.1 Adds'].message).toMatch(/^add returns 6, but it must return 5\..*The test says: Add them$/);
  expect(cases.test_hang.location.line).toBe(5);
  expect(cases.test_dodge.message).toContain('skipped');
  expect(cases.test_leave.message).toContain('exit');
  expect(cases.test_peek.message).toMatch(/\D1$/);
  expect(cases.test_quiet.message).toBe('Look at add.');
  expect(JSON.stringify(cases.test_quiet)).not.toMatch(/\b(17|36)\b/);
  expect(cases['hidden test 1'].message).toContain('zebra');
  expect(JSON.stringify(redact(result))).not.toMatch(/zebra|432/);

  const open = await withGrader(assignment, {}, (grader) => openAssignment(grader, false));
  const asText = JSON.stringify(open, function (key, value) {
    return this[key] instanceof Uint8Array ? textOf(this[key]) : value;
  });
  expect(asText).toContain('def test_quiet');
  expect(asText).not.toMatch(/zebra|432|answer/);
});

test('a helper reaches students without what only a file of hidden tests uses', async () => {
  const tests = (name) =>
    `import unittest, data\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(data.${name}, "yes")\n`;
  const files = {
    'tests/test_open.py': tests('OPEN'),
    'tests/test_closed.py': tests('CLOSED'),
    'tests/data.py': 'OPEN = "yes"\nCLOSED = open("zebra.txt").read()\n',
    'zebra.txt': 'yes',
  };
  const steps = [{ suite: ['tests/test_open.py', 'tests/test_closed.py'], points: 2, hidden: 'tests/test_closed.py' }];
  const assignment = await loadAssignment(labWith(steps, files));
  const laid = assignment.steps[0].cases[0].scripts[0].files;
  expect(Object.keys(laid)).toEqual(['tests/test_open.py', 'tests/data.py']);
  expect(textOf(laid['tests/data.py'])).not.toContain('zebra');
  expect((await gradeFiles(assignment, { 'hw.py': student }, { jobs: 1 })).score).toBe(2);
});

test('a shown file keeps a class that only inherits, and a patch that a hidden file makes too', async () => {
  const tests = `import unittest, hw
from unittest.mock import patch
from base import Checks
typed = patch("builtins.input", return_value="Al").start()
class Greeting(Checks, unittest.TestCase): pass
`;
  const files = {
    'base.py': 'import hw\nclass Checks:\n    def test_a(self): hw.greet()\n',
    'test_open.py': `${tests}class More(unittest.TestCase):\n    def test_b(self): self.assertTrue(Greeting)\n`,
    'test_closed.py': `${tests.replace('(Checks, unittest.TestCase): pass', '(unittest.TestCase):')}    def test_c(self): pass\n`,
  };
  const steps = [{ suite: ['test_open.py', 'test_closed.py'], points: 3, hidden: ['test_b', 'test_c'] }];
  expect((await gradeFiles(labWith(steps, files), { 'hw.py': student }, { jobs: 1 })).score).toBe(3);
});

test('a library beside the program stays whole, though only hidden tests name a part of it', async () => {
  const tests = (check) => `import unittest, hw, tools\nclass T(unittest.TestCase):\n    def test_a(self): ${check}\n`;
  const files = {
    'test_open.py': tests('self.assertEqual(hw.four(), 4)'),
    'test_closed.py': tests('self.assertEqual(hw.four(), tools.double(2))'),
    'tools.py': 'def double(n):\n    return 2 * n\n',
  };
  const steps = [{ suite: ['test_open.py', 'test_closed.py'], points: 2, hidden: 'test_closed.py' }];
  const right = { 'hw.py': 'import tools\ndef four():\n    return tools.double(2)\n' };
  expect((await gradeFiles(labWith(steps, files), right, { jobs: 1 })).score).toBe(2);
});

test('a call is blamed only for its own result, and reading on import needs a main guard', async () => {
  const tests = `import unittest
class T(unittest.TestCase):
    def setUp(self):
        import hw
        self.box = hw.Box()
    def test_other(self):
        self.box.size()
        self.assertIn("b", "a".upper())
    def test_named(self):
        size = self.box.size()
        self.box.clear()
        self.assertEqual(size + 1, 3)
`;
  const lab = labWith([{ suite: 'test_hw.py', points: 2 }], { 'test_hw.py': tests });
  const box =
    'class Box:\n    def __init__(self):\n        self.n = 0\n    def size(self):\n        return self.n\n    def clear(self):\n        self.n = 0\n';
  const cases = casesOf(await gradeFiles(lab, { 'hw.py': box }, { jobs: 1 }));
  expect(cases.test_other.location).toBeUndefined();
  expect(cases.test_other.evidence.action).toEqual([expect.stringContaining('assertIn')]);
  expect(cases.test_named.evidence.action).toEqual(['self.box.size()']);
  const unguarded = casesOf(await gradeFiles(lab, { 'hw.py': `${box}input()\n` }, { jobs: 1 }));
  expect(unguarded.test_named.message).toContain('if __name__ == "__main__":');
});

const pytests = `import numpy, pytest
from hw import add, greet

@pytest.mark.parametrize("a, b", [(2, 2), (2, 3)])
def test_add(a, b):
    assert add(a, b) == pytest.approx(a + b), "Add them"
class TestOutput:
    def test_greet(self, named, capfd):
        greet()
        assert capfd.readouterr().out == "Hello, Al\\n"
def test_arrays():
    numpy.testing.assert_array_equal(add(numpy.array([2, 0]), numpy.array([2, 0])), [4, 0])
def test_raises():
    with pytest.raises(ValueError):
        add(1, 1)
def test_secret():
    assert add(0, 0) == 0
`;
const conftest =
  'import hw, pytest\n@pytest.fixture\ndef named(monkeypatch):\n    monkeypatch.setattr("builtins.input", lambda _: "Al")\n';
const python = condaPython('python-packages');

testWith(python)("pytest runs with the course's fixtures, and none of a student's settings", async () => {
  const lab = labWith([{ suite: 'test_hw.py', points: 6, hidden: 'test_secret' }], {
    'test_hw.py': pytests,
    'tests/conftest.py': '',
    'conftest.py': conftest,
  });
  const assignment = await loadAssignment(lab, { python });
  const settings = {
    'conftest.py': 'collect_ignore = ["test_hw.py"]\n',
    'pytest.ini': '[pytest]\naddopts = -k none\n',
  };
  const result = await gradeFiles(assignment, { 'hw.py': student, ...settings }, { python, jobs: 1 });
  expect(statuses(result)).toEqual({
    ...{ 'test_add[2-2]': 'passed', 'test_add[2-3]': 'failed', test_greet: 'passed', test_arrays: 'passed' },
    ...{ test_raises: 'failed', 'hidden test 1': 'passed' },
  });
  expect(casesOf(result)['test_add[2-3]'].message).toMatch(/^add returns 6, but that must be close to 5\..* Add them$/);
  expect(casesOf(result).test_raises.message).toContain('add must raise ValueError, but raises nothing.');
  expect(describeLeftOut(assignment.steps, testsBeyondPage(assignment))).toEqual([
    'The page leaves out 5 tests of step S0, for lack of pytest.',
  ]);
});

testWith(python)('a module that is named in a string comes with the tests', async () => {
  const lab = labWith([{ suite: 'tests/test_hw.py', points: 1 }], {
    'conftest.py': 'pytest_plugins = ["tests.fixtures"]\n',
    'tests/fixtures.py': 'import pytest\n@pytest.fixture\ndef two():\n    return 2\n',
    'tests/test_hw.py': 'import hw\ndef test_add(two):\n    assert hw.add(two, two) == 4\n',
  });
  const result = await gradeFiles(await loadAssignment(lab, { python }), { 'hw.py': student }, { python, jobs: 1 });
  expect(statuses(result)).toEqual({ test_add: 'passed' });
});

testWith(python)('a result that a suite wants only close to a number gets its cause', async () => {
  const tests = 'import hw, pytest\ndef test_mean():\n    assert hw.mean([1, 2]) == pytest.approx(1.5)\n';
  const lab = await loadAssignment(labWith([{ suite: 'test_hw.py', points: 1 }], { 'test_hw.py': tests }), { python });
  const source = 'def mean(items):\n    result = sum(items) // len(items)\n    return result\n';
  const { message, location } = casesOf(await gradeFiles(lab, { 'hw.py': source }, { python, jobs: 1 })).test_mean;
  expect([message, location.line]).toEqual([expect.stringContaining('divides 3 by 2 as whole numbers'), 2]);
});

test("doctests come from the course's copy", async () => {
  const starter =
    'def add(a, b):\n    """\n    >>> add(2, 3)\n    5\n    """\ndef one():\n    """\n    >>> one()\n    1\n    """\n';
  const lab = labWith([{ suite: 'starter/hw.py', points: 2 }], { 'starter/hw.py': starter }, { starter: 'starter' });
  const edited =
    'def add(a, b):\n    """\n    >>> add(2, 3)\n    6\n    """\n    return a * b\ndef one():\n    return 1\n';
  const result = await gradeFiles(lab, { 'hw.py': edited }, { jobs: 1 });
  expect(statuses(result)).toEqual({ add: 'failed', one: 'passed' });
  expect(casesOf(result).add.evidence).toMatchObject({ action: ['add(2, 3)'], expected: '5', actual: '6' });
});

test('an audit gives each mutant every test', async () => {
  const tests =
    'import hw, unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n    def test_b(self): self.assertEqual(hw.add(2, 3), 5)\n';
  const files = { 'test_hw.py': tests, 'solution/hw.py': 'def add(a, b):\n    return a + b\n' };
  const lab = labWith([{ suite: 'test_hw.py', points: 2 }], files, { reference: { solution: 'solution' } });
  const assignment = await loadAssignment(lab);
  const solution = await readSubmission(`${lab}/solution`, assignment);
  const mutants = (await allMutants(assignment, solution)).slice(0, 1);
  expect(await withGrader(assignment, {}, (grader) => audit(grader, solution, mutants, () => {}))).toEqual(['caught']);
});

const plain = 'import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n';

test.each([
  [{ suite: 'none.py', points: 1 }, plain, /0\.yaml.*There is no none\.py/s],
  [{ suite: 'test_hw.py' }, plain, /no weights, so say with "points"/],
  [{ suite: 'test_hw.py', points: 1, hidden: 'test_b' }, plain, /No test is named "test_b"/],
  [
    { suite: 'test_hw.py', points: 1 },
    `import no_such_package\n${plain}`,
    /test_hw\.py:1: .*no_such_package.*--python/,
  ],
  [{ suite: 'test_hw.py', points: 1, cases: [{ name: 'a' }] }, plain, /cannot stand beside "suite"/],
])('a mistake in a suite is named: %j', async (step, text, message) => {
  await expect(loadAssignment(labWith([step], { 'test_hw.py': text }))).rejects.toThrow(message);
});

test('a test meets what those before it left, whether it is hidden or follows an exit', async () => {
  const tests = `import unittest, hw
class T(unittest.TestCase):
    def test_a(self): hw.seen.append(1)
    def test_b(self): hw.leave()
    def test_c(self): self.assertEqual(hw.seen, [1])
    def test_d(self): self.assertEqual(hw.seen, [1])
    def test_e(self): self.assertEqual(hw.seen, [])
`;
  const lab = labWith([{ suite: 'test_hw.py', points: 5, hidden: ['test_d', 'test_e'] }], { 'test_hw.py': tests });
  expect(statuses(await gradeFiles(lab, { 'hw.py': `${student}seen = []\n` }, { jobs: 1 }))).toEqual({
    ...{ test_a: 'passed', test_b: 'failed', test_c: 'passed' },
    ...{ 'hidden test 1': 'passed', 'hidden test 2': 'failed' },
  });
});

const settled = {
  'pytest.ini':
    '[pytest]\naddopts = --cov\npythonpath = lib\npython_functions = test_* it_*\npython_classes = Describe*\n',
  'conftest.py': 'def pytest_itemcollected(item):\n    item._nodeid = "A docstring"\n',
  'lib/answers.py': 'FOUR = 4\n',
  'test_hw.py': `import hw
from answers import FOUR
def test_fixtures(cache, record_property, doctest_namespace, tmp_path):
    cache.set("a/b", hw.add(2, 2))
    assert cache.get("a/b", 0) == FOUR
class DescribeAdd:
    def it_adds(self):
        assert hw.add(2, 3) == 5
def test_quits():
    hw.quits()
def test_asks(monkeypatch):
    answers = iter([])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    hw.greet()
`,
};

for (const python of ['/usr/bin/python3', condaPython('python-packages')])
  testWith(python)(`the course's settings and hooks lose no test in the pytest of ${python}`, async () => {
    const lab = labWith([{ suite: 'test_hw.py', points: 3, support: ['lib'] }], settled);
    const assignment = await loadAssignment(lab, { python });
    const result = await gradeFiles(
      assignment,
      { 'hw.py': `${student}def quits():\n    exit()\n`, 'pytest.toml': '[pytest]\n' },
      { python, jobs: 1 },
    );
    expect(statuses(result)).toEqual({
      test_fixtures: 'passed',
      it_adds: 'failed',
      test_quits: 'failed',
      test_asks: 'failed',
    });
    expect(casesOf(result).test_quits.message).toContain('Return in place of exiting.');
    expect(casesOf(result).test_asks.message).toContain('It read more lines than the input has.');
  });

testWith(python)("a failure shows NumPy's arrays, and not its truth values", async () => {
  const tests = 'import hw, numpy\ndef test_sum():\n    assert (hw.add(numpy.array([1, 2]), 3) == [4, 5]).all()\n';
  const assignment = await loadAssignment(labWith([{ suite: 'test_hw.py', points: 1 }], { 'test_hw.py': tests }), {
    python,
  });
  const { message, trace } = casesOf(await gradeFiles(assignment, { 'hw.py': student }, { python, jobs: 1 })).test_sum;
  expect(message).toMatch(/^The test fails at: assert/);
  expect(JSON.stringify(trace)).toContain('array([3, 6])');
});
