import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const test = testWith('cc', 'make');
const source = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { printf("%s %d\\n", WORD, rand() % 6 + 1); }';

for (const compiler of [
  'gcc -fsanitize=address,undefined',
  'cc -static',
  'clang',
  'clang-99 -Qunused-arguments -Weverything',
  '$(CC)',
])
  test(`a Makefile that builds with ${compiler} is graded like any other`, async () => {
    const assignment = assignmentWith(
      { language: 'c', main: 'Makefile', run: './game' },
      [3, 5].map((roll) => ({ draws: [{ from: '1..6', pick: [roll] }], transcript: `a die ${roll}\n` })),
      { fixedSeed: true },
    );
    const Makefile = `game: main.c\n\t${compiler} '-DWORD="a die"' main.c -o game\n`;
    const result = await gradeFiles(assignment, { Makefile, 'main.c': source });
    expect(casesOf(result).map(verdictOf)).toEqual(['passed', 'passed']);
  });

test('a compiler that nothing can replace is a set-up error', async () => {
  const assignment = assignmentWith({ language: 'c', main: 'Makefile' }, [{}]);
  const files = { Makefile: 'game:\n\t/opt/absent/gcc main.c\n', 'main.c': source };
  await expect(gradeFiles(assignment, files)).rejects.toThrow('/opt/absent/gcc, which this machine lacks');
});

for (const [language, main] of [
  ['c', 'main.c'],
  ['cpp', 'main.cpp'],
])
  test(`static functions of ${language} can be called after an optimising Makefile`, async () => {
    const assignment = assignmentWith({ language, main: 'Makefile' }, [{ call: 'twice(4)', returns: 8 }, { exit: 2 }]);
    const files = {
      Makefile: `game:\n\t${language === 'c' ? 'cc' : 'c++'} -O2 -s ${main} -o game\n`,
      [main as string]: 'static int twice(int n) { return 2 * n; }\nint main() { return twice(1); }',
    };
    expect(casesOf(await gradeFiles(assignment, files)).map(verdictOf)).toEqual(['passed', 'passed']);
  });
