import { execa } from 'execa';
import { afterEach, describe, expect, vi } from 'vitest';
import { packageFile } from '../../host/system/package.js';
import { expectCalls } from '../../testing/c-calls.js';
import { expectAsPlain } from '../../testing/c-differential.js';
import { expectErrorsOfC, expectErrorsOfCpp } from '../../testing/c-memory.js';
import { assignmentWith, gradeFiles } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

afterEach(() => void vi.unstubAllEnvs());

describe.each(['gcc-8', 'gcc-16'])('with %s', (name) => {
  const bin = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/${name}/bin`;
  const test = (title: string, body: () => Promise<void>): void =>
    testWith(`${bin}/c++`)(title, () => {
      vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
      return body();
    });

  test('C calls work', () => expectCalls('c', 'functions.c'));
  test('C++ calls work', () => expectCalls('cpp', 'classes.cpp'));
  if (name === 'gcc-16') {
    test('memory errors of C are found', expectErrorsOfC);
    test('memory errors of C++ are found', expectErrorsOfCpp);
  } else
    test('memory is not checked, and the result and doctor say so', async () => {
      const assignment = assignmentWith({ language: 'c', main: 'a.c' }, [{}]);
      const { score, notes } = await gradeFiles(assignment, {
        'a.c': 'int a[9], n = 9; int main(void) { a[0] = a[n]; }',
      });
      expect([score, notes]).toEqual([1, [{ message: expect.stringContaining('were not looked for') }]]);
      const doctor = await execa(process.execPath, [packageFile('bin', 'stepgrade.js'), 'doctor', assignment]);
      expect(doctor.stdout).toContain('no   Memory errors in C');
    });
  test('wide input works', () => expectAsPlain('c', ['wide input']));
  test('std::cin and stdio share the input, and seeded engines give their own numbers', () =>
    expectAsPlain('cpp', ['mixes streams', 'seeded engines']));
});
