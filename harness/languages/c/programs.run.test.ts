import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('cc', 'c++');
const head = '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n';
const grade = (files: Record<string, string>, cases: object[]) => {
  const [main = ''] = Object.keys(files);
  return gradeFiles(assignmentWith({ language: main.endsWith('.c') ? 'c' : 'cpp', main }, cases), files);
};

test('the symbols decide which files are linked', async () => {
  const files = {
    'main.c': `${head}#include "maths.h"\nint main(void) { printf("%d\\n", add(one(), 2)); }`,
    'include/maths.h': 'int add(int, int);\n#include "../one.c"',
    'one.c': 'int one(void) { return 1; }',
    'src/maths.c': '/* For main(). */ int add(int a, int b) { return a + b; }',
    'old.c': 'int add(int a, int b) { return 0; } int main(void) {}',
    'notes.c': 'not C at all',
    'draft.c': 'int absent(void); int draft(void) { return absent(); }',
  };
  expect(casesOf(await grade(files, [{ transcript: '3\n' }])).map(verdictOf)).toEqual(['passed']);
});

test('a compile error is a grade that shows its lines, for a call too', async () => {
  const files = { 'main.c': 'int main(void) {\n  first = 1;\n  return second;\n}\n' };
  const result = await grade(files, [{}, { call: 'f()' }]);
  expect([result.score, result.maxScore]).toEqual([0, 2]);
  expect(casesOf(result)[0].evidence.places.map(({ location }) => location.source)).toEqual([
    'first = 1;',
    'return second;',
  ]);
});

test('a link error has its line, unless a needed file does not compile', async () => {
  const main = 'int add(int, int);\nint main(void) {\n  return add(1, 2);\n}';
  const [lacking] = casesOf(await grade({ 'main.c': main }, [{}]));
  expect([lacking?.message, lacking?.location?.line]).toEqual([expect.stringMatching(/reference to 'add'/), 3]);
  const [broken] = casesOf(await grade({ 'main.c': main, 'a.c': '?', 'maths.c': '\nint add(int a) { a }' }, [{}]));
  expect(broken?.location).toMatchObject({ file: 'maths.c', line: 2 });
});

test('crashes, loops and prints have their lines', async () => {
  const source = `${head}int down(int n) { return down(n + 1) + 1; }
    int main(int count, char **words) {
      if (*words[1] == 's') scanf("%d", count);
      if (*words[1] == 'd') down(0);
      while (*words[1] == 'l') continue;
      puts("wrong");
    }`;
  const cases = ['s', 'd', 'l', 'p'].map((word) => ({
    args: [word],
    transcript: word === 's' ? '<<1>>\n' : 'right\n',
  }));
  const assignment = assignmentWith({ language: 'c', main: 'a.c' }, cases, { limits: { cpuSeconds: 0.3 } });
  const results = casesOf(await gradeFiles(assignment, { 'a.c': source }));
  expect(results.map(({ location }) => location?.line)).toEqual([6, 4, 8, 9]);
  expect(results[0]?.message).toMatch(/expects argument of type/);
  expect(results[1]?.message).toMatch(/ran out of stack/);
});

test('a program written on Windows works', async () => {
  const source = `${head}#include <conio.h>\n#include <Windows.h>\n#include "Lib\\Word.H"
    int main(void) {
      system("cls"); Sleep(60000);
      printf(WORD " %c? ", fgetc(fopen("Data\\\\LETTER.txt", "r")));
      printf("%c\\n", getch());
      system("PAUSE");
    }`;
  const files = { 'a.c': source, 'lib/word.h': '#define WORD "key"', 'data/letter.txt': 'x' };
  const result = await grade(files, [{ transcript: 'key x? <<yes>>\ny\n' }]);
  expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
  for (const cause of ['conio.h exists', 'Word.H', 'LETTER.txt', 'getch() waits', 'works only on Windows'])
    expect(JSON.stringify(result)).toContain(cause);
});

test('a seed from the clock, a read that goes on after Ctrl-C, a password and single keys', async () => {
  const source = `${head}#include <signal.h>\n#include <termios.h>\n#include <unistd.h>
    void stop(int number) { puts("stopped"); }
    int main(void) {
      time_t now = time(NULL);
      srand(1);
      int first = rand();
      srand(now);
      printf("%d %d\\n", gmtime(&now)->tm_year + 1900, rand() == first);
      signal(SIGINT, stop);
      puts(getpass("Secret: "));
      struct termios keys;
      tcgetattr(0, &keys), keys.c_lflag &= ~ICANON, tcsetattr(0, TCSANOW, &keys);
      int one = getchar();
      printf("%c%c\\n", one, getchar());
    }`;
  const transcript = '2031 1\nSecret: <<{interrupt}>>\nstopped\n<<pw>>\npw\n<<a>>\n<<b>>\nab\n';
  // The clock's milliseconds are 1 in some of these runs, which must not make srand(1) a seed from the clock.
  const result = await grade({ 'a.c': source }, Array(40).fill({ now: '2031-03-04T12:00:00', transcript }));
  expect(casesOf(result).map(verdictOf)).toEqual(Array(40).fill('passed'));
});

test('<random> is scripted, and an untied cin still shows its prompt', async () => {
  const source = `#include <iostream>\n#include <random>\nusing namespace std; int count = 1, twice = 2 * count;\n#include <algorithm>
    int main() {
      std::ios::sync_with_stdio(false), std::cin.tie(nullptr);
      std::random_device device;
      std::default_random_engine engine(device());
      int faces[] = {1, 2, 3, 4, 5, 6};
      std::cout << std::uniform_int_distribution<>(1, 6)(device);
      std::cout << engine() % 6 + 1;
      std::cout << int(std::uniform_real_distribution<>(1, 7)(engine));
      std::shuffle(faces, faces + 6, engine);
      std::cout << faces[0];
      std::cout << engine() % 6 + 1 << "? ";
      std::cin.get();
    }`;
  const cases = [
    [6, 1, 4, 5, 3],
    [1, 6, 6, 2, 5],
  ].map((pick) => ({ draws: [{ from: '1..6', pick }], transcript: `${pick.join('')}? <<>>\n` }));
  expect(casesOf(await grade({ 'a.cpp': source }, cases)).map(verdictOf)).toEqual(['passed', 'passed']);
});

testWith(
  'cc',
  'ar',
  'make',
)("the course's headers, sources and libraries reach the build", async () => {
  const cwd = scratch({ 'two.c': 'int two(void) { return 2; }' });
  await execa('sh', ['-c', 'cc -c two.c && ar rc libtwo.a two.o'], { cwd });
  const gradeWith = async (main: string) => {
    const folder = scratch({
      'assignment.yaml': `{format: 1, title: Lab, provided: given, programs: [{language: c, main: ${main}}]}`,
      'a.yaml': '{format: 1, step: A, title: All, points: 1, cases: [{name: sum, exit: 3}]}',
      'given/course.h': 'int one(void), two(void);',
      'given/course.c': 'int one(void) { return 1; }',
      'given/lib/libtwo.a': readFileSync(join(cwd, 'libtwo.a')),
    });
    const files = {
      'a.c': '#include <course.h>\nint main(void) { return one() + two(); }',
      Makefile: 'a:\n\tcc a.c course.c -ltwo -o a\n',
    };
    return casesOf(await gradeFiles(folder, files)).map(verdictOf);
  };
  expect([await gradeWith('a.c'), await gradeWith('Makefile')]).toEqual([['passed'], ['passed']]);
});
