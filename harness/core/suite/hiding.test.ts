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
    testCode: Object.keys(files),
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

test.each([
  [
    'python',
    {
      'test_a.py':
        'from base import zebra, both\nfrom more import (\n  zebras,\n)\ndef test_shown(): both\ndef test_hidden(): zebra, zebras',
      'base.py': 'both = 1\ndef zebra(): pass',
      'more.py': 'zebras = [2]',
    },
    'from base import  both\npass\n\n\ndef test_shown(): both\npass\nboth = 1\npass\npass',
  ],
  [
    'javascript',
    {
      'a.test.js': "const { both, zebra } = require('./base');\ntest('shown', both);\ntest('hidden', zebra);",
      'base.js': 'const both = 1;\nconst zebra = 2;\nmodule.exports = { zebra, both, };',
    },
    "const { both  } = require('./base');\ntest('shown', both);\n;\nconst both = 1;\n;\nmodule.exports = {  both };",
  ],
  [
    'typescript',
    {
      'a.test.ts': "import { zebra } from './base';\ntest('hidden', zebra);",
      'base.ts': 'const zebra = 2;\nexport { zebra };',
    },
    "import {  } from './base';\n;\n;\nexport {  };",
  ],
  [
    'java',
    {
      'ATest.java':
        'import static hw.Data.ZEBRA;\nclass ATest {\n  @Test void shown() {}\n  @Test void hidden() { f(ZEBRA); }\n}',
      'Data.java': 'class Data {\n  static int ZEBRA = 2;\n}',
    },
    '\nclass ATest {\n  @Test void shown() {}\n  ;\n}\n;\n\n',
  ],
])('an import or an export is no use of a name, and goes with it: %s', async (language, files, copy) => {
  expect(await shownCopy(language, files)).toBe(copy);
});

test.each([
  ['python', 'a.py', 'def make_two(): needed\ndef test_shown(): find(f"make_{kind}")\ndef test_hidden(): make_two()'],
  [
    'javascript',
    'a.js',
    "function makeTwo() { needed }\ntest('shown', eval('make' + kind));\ntest('hidden', makeTwo);",
  ],
])('a name that a shown test may put together stays: %s', async (language, path, text) => {
  expect(await shownCopy(language, { [path]: text })).toContain('needed');
});

test.each([
  ['read("small")', false],
  ['read("small.txt"), read(f"bi{letter}.txt")', true],
  ['os.listdir("data")', true],
])('a file that a hidden test names, beside a shown test with %s, stays: %s', async (code, stays) => {
  const tests = `def test_shown(): ${code}\ndef test_hidden(): read("big.txt"), read("small.txt")`;
  const copy = await shownCopy('python', { 'a.py': tests, 'data/small.txt': 'needed', 'data/big.txt': 'zebra' });
  expect([copy.includes('needed'), copy.includes('zebra')]).toEqual([true, stays]);
});

test.each([
  [
    'python',
    'a.py',
    `ROWS = [zebra]
ROWS += [zebra]
for n in range(3):
    ROWS.append(zebra)
patcher = patch(needed)
patcher.start()
def test_hidden(): ROWS, patcher.stop()`,
  ],
  [
    'javascript',
    'a.js',
    `const rows = {};
for (const n of [1, 2]) rows[n] = zebra;
const server = serve(needed);
server.start();
test('hidden', () => server.send(rows));`,
  ],
  [
    'java',
    'ATest.java',
    `class ATest {
  static Map<String, Integer> rows = new HashMap<>();
  static { rows.put(zebra, 1); }
  static { needed(); }
  @Test void shown() {}
  @Test void hidden() { f(rows); }
}`,
  ],
])('a table goes with the statements that fill it, and other set-up stays: %s', async (language, path, text) => {
  const copy = await shownCopy(language, { [path]: text });
  expect([copy.includes('needed'), copy.includes('zebra')]).toEqual([true, false]);
});

test.each([
  ['python', 'a.py', 'def two_case(): needed\ndef test_shown(): find(f"{kind}_case")\ndef test_hidden(): two_case()'],
  ['python', 'a.py', 'def two_case(): needed\ndef test_shown(): find("%s_case" % kind)\ndef test_hidden(): two_case()'],
  [
    'java',
    'A.java',
    'class A {\n  void twoCase() { needed(); }\n  void shown() { find(kind + "Case"); }\n  void hidden() { twoCase(); }\n}',
  ],
])('a name whose end a shown test spells stays: %s %#', async (language, path, text) => {
  expect(await shownCopy(language, { [path]: text })).toContain('needed');
});

test('a numbered file that a shown test may come to stays', async () => {
  const tests = "test('shown', read(n + '.in'));\ntest('hidden', read('3.in'), read('3.out'));";
  const copy = await shownCopy('javascript', { 'a.js': tests, 'data/3.in': 'needed', 'data/3.out': 'zebra' });
  expect([copy.includes('needed'), copy.includes('zebra')]).toEqual([true, false]);
});

test.each([
  ['python', 'a.py', 'typed = patch(needed).start()\ndef test_shown(): pass\ndef test_hidden(): typed'],
  ['javascript', 'a.js', "const die = jest.spyOn(Math, needed);\ntest('shown', f);\ntest('hidden', die);"],
  [
    'java',
    'A.java',
    'class A {\n  static Object die = mockStatic(needed);\n  void shown() {}\n  void hidden() { f(die); }\n}',
  ],
])('a mock holds for shown tests, though only a hidden one names it: %s', async (language, path, text) => {
  expect(await shownCopy(language, { [path]: text })).toContain('needed');
});
