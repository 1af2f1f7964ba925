import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { packageFile } from '../host/system/package.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from './programs.js';

const read = (name: string): string => readFileSync(packageFile('fixtures', 'c-calls', name), 'utf8');

/** For tests: grades a program of fixtures/c-calls on the cases beside it. */
export async function expectCalls(language: string, main: string): Promise<void> {
  const items: { says?: string; call?: string }[] = parse(read(main.replace(/\.\w+$/, '.yaml')));
  const assignment = assignmentWith(
    { language, main },
    items.map(({ says: _, ...item }) => item),
  );
  const cases = casesOf(await gradeFiles(assignment, { [main]: read(main) }));
  expect(cases.map((item, index) => [items[index]?.call, verdictOf(item)])).toEqual(
    items.map(({ call, says }) => [call, says ? expect.stringMatching(says) : 'passed']),
  );
  expect(cases.find(({ message }) => /crashed|NULL/.test(message ?? ''))?.location?.source).toMatch(/crashes$/);
}
