import { expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { bytesOf, textOf } from '../model/file.js';
import { withoutHidden } from './hiding.js';

const entries = (files) => Object.entries(files).map(([path, text]) => ({ path, data: bytesOf(text) }));

/** Each test is one line, and has `hidden` or `shown` in its name. */
async function shownCopy(language, files, apart = {}) {
  const spansOf = (word) =>
    Object.entries(files).flatMap(([file, text]) =>
      text
        .split('\n')
        .flatMap((code, index) => (code.includes(word) ? { file, line: index + 1, lastLine: index + 1 } : [])),
    );
  const tests = {
    hidden: spansOf('hidden'),
    kept: spansOf('shown'),
    keptNames: [],
    libraries: [],
    apart: entries(apart),
  };
  const left = await withoutHidden(entries(files), tests, languageOf(language), parserFor);
  return left.map(({ data }) => textOf(data)).join('\n');
}

test.each([
  [
    'python',
    'test_a.py',
    `class A(TestCase):
    def setUp(self): self.needed = 1
    def test_shown(self): pass
    def test_hidden(self): pass
class B(TestCase):
    def setUp(self): self.zebra = 1
    def test_hidden_too(self): pass`,
  ],
  [
    'python',
    'test_a.py',
    `@pytest.fixture(autouse=True)
def fresh(): return needed
@pytest.fixture
def table(): return zebra
def test_shown(): pass
def test_hidden(fresh, table): pass`,
  ],
  [
    'java',
    'ATest.java',
    `class ATest {
  @BeforeEach void reset() { needed(); }
  int table() { return zebra; }
  @Test void shown() {}
  @Test void hidden() { table(); reset(); }
}`,
  ],
])('what the framework runs unasked stays, though only a hidden test names it: %s %#', async (language, path, text) => {
  const copy = await shownCopy(language, { [path]: text });
  expect(copy).toContain('needed');
  expect(copy).not.toMatch(/zebra|hidden/);
});

test.each([
  [
    'python',
    {
      'test_a.py': 'def test_shown(both): pass',
      'conftest.py': 'ROWS = [zebra]\n@fixture\ndef rows(): return ROWS\n@fixture\ndef both(): return needed',
    },
    { 'test_b.py': 'def test_hidden(rows, both): pass' },
  ],
  [
    'javascript',
    {
      'a.test.js': "import { both } from './data.js';\ntest('shown', both);",
      'data.js': 'export const rows = [zebra];\nexport const both = needed;',
    },
    { 'b.test.js': "import { both, rows } from './data.js';\ntest('hidden', both(rows));" },
  ],
  [
    'java',
    {
      'ATest.java': 'class ATest {\n  @Test void shown() { print(Data.both); }\n}',
      'Data.java': `class Data {
  static int[] rows = { zebra };
  static Data both = new Data();
  public String toString() { return needed; }
}`,
    },
    { 'BTest.java': 'class BTest {\n  @Test void hidden() { Data.both.toString(Data.rows); }\n}' },
  ],
])('a shared file loses what only another file of hidden tests uses: %s', async (language, files, apart) => {
  const copy = await shownCopy(language, files, { ...apart, ...Object.fromEntries(Object.entries(files).slice(1)) });
  expect(copy).toContain('needed');
  expect(copy).not.toContain('zebra');
});
