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
