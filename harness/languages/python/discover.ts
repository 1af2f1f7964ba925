import { basename } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import { readSourceFile } from '../../core/source/source.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { parserFor } from '../../host/syntax/parser.js';
import { python } from './facts.js';

const nameOf = (path: string): string => basename(path, '.py');

const isTest = ({ path, imports }: SourceFile): boolean =>
  /^test_|_test$/.test(nameOf(path)) || imports.some((name) => name === 'pytest' || name === 'unittest');

/** Whether its top level calls something, other than to set up a name. */
const acts = ({ statements }: SourceFile): boolean =>
  statements.some(
    ({ role, calls, node }) => role !== 'definition' && node.children[0]?.kind !== 'assignment' && calls.length > 0,
  );

/** The likeliest entry points: those that are no tests, then those that act, then those that no other imports. */
export async function discover(files: FileEntry[]): Promise<ProgramSpec[]> {
  const own = files.filter(({ path }) => path.endsWith('.py'));
  let likeliest = await Promise.all(own.map((file) => readSourceFile(file, python, parserFor)));
  const imported = likeliest.flatMap((file) =>
    isTest(file) ? [] : file.imports.map(nameOf).filter((name) => name !== nameOf(file.path)),
  );
  for (const isLikely of [
    (file: SourceFile) => !isTest(file),
    acts,
    ({ path }: SourceFile) => !imported.includes(nameOf(path)),
  ])
    if (likeliest.some(isLikely)) likeliest = likeliest.filter(isLikely);
  return likeliest.map(({ path }) => ({ language: 'python', main: path, files: [] }));
}
