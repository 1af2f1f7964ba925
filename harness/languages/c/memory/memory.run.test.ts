import { expect } from 'vitest';
import { expectErrorsOfC, expectErrorsOfCpp } from '../../../testing/c-memory.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const test = testWith('cc', 'c++', 'make');

test('each error of C has its line, its variable, and its index and size', expectErrorsOfC);
test('and so has each of C++', expectErrorsOfCpp);

test("a program with its own build is checked, and so are a call's arguments and what it returns", async () => {
  const files = {
    Makefile: 'a:\n\tcc -O2 -ansi -pedantic -Wall -Werror a.c -o a\n',
    'a.c': `#include <stdlib.h>
      int last(int *items, int count) { return items[count] ? items[count - 1] : 0; }
      int *zeroes(int count) { return malloc(count * sizeof(int)); }
      int first(int *items) { return *items; }
      int main(void) { return 0; }`,
  };
  const cases = [
    { call: 'last([4, 5], 2)', returns: 5 },
    { call: 'zeroes(2)', returns: [0, 0] },
    { call: 'first([4])', returns: 4 },
  ];
  const result = await gradeFiles(assignmentWith({ language: 'c', main: 'Makefile' }, cases), files);
  expect(casesOf(result).map(verdictOf)).toEqual([
    expect.stringContaining('Line 2 reads items[2], but items has 2 items'),
    expect.stringContaining('before it has been given a value'),
    'passed',
  ]);
});

test('unset memory is zero in the graded run, and a checked run is held to the memory limit', async () => {
  // Only the checked build hoards, and it would come to its error if nothing stopped it.
  const source = `#include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main(int count, char **words) {
      int sum, items[2] = {0};
      if (count == 1) return printf("%d\\n", sum + 7) < 0;
      #ifdef __SANITIZE_ADDRESS__
      for (int i = 0; i < 300; i++) {
        char *block = malloc(1 << 20);
        if (!block) return 0;
        memset(block, 1, 1 << 20);
      }
      items[count] = 1;
      #endif
    }`;
  const cases = [{ transcript: '7\n' }, { args: ['hoard'] }];
  const lab = assignmentWith({ language: 'c', main: 'a.c' }, cases, { limits: { memoryMiB: 64 } });
  const found = casesOf(await gradeFiles(lab, { 'a.c': source })).map(({ findings = [] }) => findings);
  expect(found).toMatchObject([[{ kind: 'memory', message: expect.stringContaining('uses sum before') }], []]);
});
