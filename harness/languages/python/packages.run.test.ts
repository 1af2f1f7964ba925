import { expect } from 'vitest';
import { UsageError } from '../../core/support/errors.js';
import { testWith } from '../../testing/tools.js';
import { condaPython, drawing, printedBy, record } from './testing/pythons.js';

const [python, bare] = [condaPython('python-packages'), condaPython('python-3.15')];

testWith(python)("NumPy's generators follow the script, or else their seed", async () => {
  const source = `import numpy as np
np.random.seed(7)
rng = np.random.default_rng(7)
faces = np.arange(1, 7)
print(np.random.randint(1, 7), rng.integers(1, 6, endpoint=True), rng.choice(faces), int(np.random.rand() * 6) + 1,
      *rng.integers(1, 7, size=2), rng.permutation(faces)[0])`;
  const [scripted, seeded] = await record({ python }, { 'main.py': source }, [drawing(6, 5, 0, 3, 1, 2, 4, 3), {}]);
  expect(printedBy(scripted)).toBe('6 1 4 2 3 5 4\n');
  expect(scripted.draws[0]).toMatchObject({ range: 6, low: 1 });
  expect(printedBy(seeded)).toMatch(/^5 6 4 /);
});

testWith(python)("the student's tests are counted, and one that cannot be loaded has failed", async () => {
  const tests = `import pytest
from half import half
def test_even(): assert half(4) == 2
def test_odd(): assert half(3) == 1.5
@pytest.mark.skip
def test_later(): pass`;
  const versions = ['def half(n): return n / 2', 'def half(n): return n // 2', 'other = 1', 'def half(:'];
  const recordings = await record(
    { python },
    { 'main.py': tests, '+half.py': '' },
    versions.map((version) => ({ files: { 'half.py': new TextEncoder().encode(version) } })),
    true,
  );
  expect(
    recordings.map(({ tests, ending }) => (tests ? [tests.passed, tests.failed, tests.at?.line] : ending.kind)),
  ).toEqual([[2, 0, undefined], [1, 1, 4], [0, 1, 2], 'syntax']);
});

testWith(bare)("a Python without pytest is the instructor's to mend", () =>
  expect(record({ python: bare }, { 'main.py': '' }, [], true)).rejects.toThrow(UsageError),
);
