/** Finds test files, and the student's files that they are about. */
import { basename, dirname, extname } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import type { SourceFile } from '../../../core/source/source-file.js';
import { fieldOf, nodesIn, type TreeNode } from '../../../core/source/tree.js';
import { largestSource } from '../../../core/submission/choose.js';
import { languageOfPath, parsed, sourcesIn } from './programs.js';

export const stemOf = (path: string): string => basename(path, extname(path));
export const isInTestFolder = (path: string): boolean => /(^|\/)(tests?|__tests__|spec)\//i.test(path);

/** Whether its name says that a source serves the tests. */
export const isHelper = (path: string): boolean =>
  isInTestFolder(path) || /^conftest$|helper|grad(er|ing)|fixture|\.(config|setup)$/i.test(stemOf(path));

export const nodesOf = ({ tree }: SourceFile): TreeNode[] => (tree ? nodesIn(tree) : []);

/** Java's annotations with one of these names. */
export const annotationsIn = (source: SourceFile, names: RegExp): TreeNode[] =>
  nodesOf(source).filter(
    (node) => node.kind.endsWith('annotation') && names.test(fieldOf(node, 'name')?.text.replace(/.*\./, '') ?? ''),
  );

async function isTestFile(file: FileEntry): Promise<boolean> {
  const language = languageOfPath(file.path) ?? '';
  if (file.data.length > largestSource || /^c(pp)?$/.test(language)) return false;
  const source = await parsed(file);
  const { definitions, tokens } = source;
  if (language === 'java')
    return annotationsIn(source, /^(Test|ParameterizedTest|RepeatedTest|TestFactory)$/).length > 0;
  const isNamedSo = /^test|[-_.](test|spec)s?$/i.test(stemOf(file.path));
  const has = (names: RegExp): boolean => tokens.some(({ kind, text }) => kind === 'name' && names.test(text));
  if (language !== 'python') return (isNamedSo || isInTestFolder(file.path)) && has(/^x?(test|it)$/);
  const hasTests = definitions.some(({ kind, name }) => kind === 'function' && name.startsWith('test'));
  return hasTests && (isNamedSo || (has(/^TestCase$/) && /test/i.test(file.path)));
}

export async function testFilesIn(files: FileEntry[]): Promise<FileEntry[]> {
  const found: FileEntry[] = [];
  for (const file of sourcesIn(files)) if (await isTestFile(file)) found.push(file);
  return found;
}

/** Whether a source imports the file, uses its class, or has its name in a string. */
export function names({ path: from, imports, literals, tokens }: SourceFile, path: string): boolean {
  const stem = stemOf(path);
  if (languageOfPath(from) === 'java') return tokens.some(({ kind, text }) => kind === 'name' && text === stem);
  const module = path.replace(/\.\w+$/, '').replaceAll('/', '.');
  return (
    imports.some((name) => basename(name) === stem || stemOf(name) === stem) ||
    literals.some(({ value }) => value === module || String(value).split(/[\s/]/).includes(basename(path)))
  );
}

/** The sources among `others` that these need, and that those need in turn. */
export async function neededBy(files: FileEntry[], others: FileEntry[]): Promise<FileEntry[]> {
  const reached = new Set(sourcesIn(files));
  for (const file of reached) {
    const source = await parsed(file);
    for (const other of sourcesIn(others)) if (names(source, other.path)) reached.add(other);
  }
  return others.filter((file) => reached.has(file));
}

/** What tests often import that is no work of a student's. */
const libraries =
  `__future__ abc argparse array ast asyncio base64 bisect builtins calendar cmath collections contextlib copy
  csv dataclasses datetime decimal difflib dis doctest enum filecmp fractions functools gc glob hashlib heapq importlib inspect
  io itertools json logging math multiprocessing numbers operator os pathlib pickle platform pprint queue random re runpy shlex
  shutil signal sqlite3 statistics string struct subprocess sys tempfile textwrap threading time timeit tokenize traceback types
  typing unittest uuid warnings pytest mock gradescope_utils hypothesis parameterized timeout_decorator numpy pandas scipy
  matplotlib sklearn requests yaml`.split(/\s+/);

/** The files that a test loads or starts, by the paths that they would have. */
function wantedBy(test: SourceFile): string[] {
  const ending = extname(test.path);
  const subject = stemOf(test.path).replace(/^test_?|[-_.]?(test|spec)s?$/gi, '');
  if (ending === '.java') return subject && names(test, subject) ? [`${subject}.java`] : [];
  if (ending !== '.py')
    return test.imports
      .filter((name) => name.startsWith('.') && !name.endsWith('.json'))
      .map(
        (name) =>
          new URL(name, `file:///${dirname(test.path)}/`).pathname.slice(1).replace(/\.[cm]?[jt]s$/, '') + ending,
      );
  const modules = nodesOf(test)
    .filter(({ kind, parent }) => kind === 'dotted_name' && parent?.kind !== 'relative_import')
    .filter(
      ({ field, parent }) =>
        field === 'module_name' || [parent?.kind, parent?.parent?.kind].includes('import_statement'),
    )
    .map(({ text }) => text.split('.'))
    .filter(([top = '']) => !libraries.includes(top));
  const started = test.literals.flatMap(({ value }) => String(value).match(/(?<![\w./])\w[\w/]*\.py\b/g) ?? []);
  return [...modules.map((parts) => `${parts.join('/')}.py`), ...started];
}

/** Where nothing says which files are the student's: those that the tests load, but for the tests' own helpers. */
export async function testedBy(tests: FileEntry[], others: FileEntry[]): Promise<string[]> {
  const sources = await Promise.all(tests.map(parsed));
  const present = sourcesIn(others)
    .map(({ path }) => path)
    .filter(
      (path) => !isHelper(path) && !path.endsWith('__init__.py') && sources.some((source) => names(source, path)),
    );
  const isThere = (path: string): boolean =>
    [...tests, ...others].some((file) =>
      `/${file.path.replace(/\.\w+$/, '')}/`.includes(`/${path.replace(/\.\w+$/, '')}/`),
    );
  const absent = sources.flatMap(wantedBy).filter((path) => !isThere(path) && !isHelper(path));
  return [...new Set([...present, ...absent])];
}
