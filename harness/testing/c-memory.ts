import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Result } from '../core/model/result.js';
import { packageFile } from '../host/system/package.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from './programs.js';

/** For tests: grades a program of fixtures/c-memory on each mistake that its comments name. The `clean` cases must pass. */
export async function expectMemoryErrors(language: string, main: string, clean: object[]): Promise<Result> {
  const source = readFileSync(packageFile('fixtures', 'c-memory', main), 'utf8');
  const wanted = source.split('\n').flatMap((text, index) => {
    const [, mode, says] = /\/\/ (\w+): (.*)/.exec(text) ?? [];
    return says ? { mode, says, line: index + 1 } : [];
  });
  const cases = [...wanted.map(({ mode }) => ({ args: [mode], transcript: '{any}' })), ...clean];
  const result = await gradeFiles(assignmentWith({ language, main }, cases), { [main]: source });
  expect(casesOf(result).map((item) => [verdictOf(item), item.location?.line])).toEqual([
    ...wanted.map(({ says, line }) => [expect.stringContaining(says), line]),
    ...clean.map(() => ['passed', undefined]),
  ]);
  return result;
}

export async function expectErrorsOfC(): Promise<void> {
  const clean = [{ args: ['clean'], transcript: '1 3 -2 3 5000\n' }, { args: ['leak'] }];
  const result = await expectMemoryErrors('c', 'errors.c', clean);
  expect(casesOf(result).filter((item) => verdictOf(item).includes('A string needs'))).toHaveLength(2);
  expect(result.notes.map(({ message }) => message)).toEqual([
    'Line 93 allocates memory for copy that is never freed.',
  ]);
}

export async function expectErrorsOfCpp(): Promise<void> {
  const { notes } = await expectMemoryErrors('cpp', 'errors.cpp', [{ args: ['clean'], transcript: '3\n' }]);
  expect(notes).toEqual([]);
}
