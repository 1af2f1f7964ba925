import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const test = testWith('cc', 'make');
const source = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf("%s %d\\n", WORD, rand() % 6 + 1); }';

for (const compiler of ['gcc -fsanitize=address,undefined', 'cc -static', 'clang', '$(CC)'])
  test(`a Makefile that builds with ${compiler} is graded like any other`, async () => {
    const assignment = assignmentWith(
      { language: 'c', main: 'Makefile', run: './game' },
      [3, 5].map((roll) => ({ draws: [{ from: '1..6', pick: [roll] }], transcript: `a die ${roll}\n` })),
    );
    const Makefile = `game: main.c\n\t${compiler} '-DWORD="a die"' main.c -o game\n`;
    const result = await gradeFiles(assignment, { Makefile, 'main.c': source });
    expect(casesOf(result).map(verdictOf)).toEqual(['passed', 'passed']);
  });
