import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

const variables = { LIMIT: 3, RATE: 4, NAME: 'é "b"', MARK: "'" };
const cases = [
  { transcript: '10 20 0.50 a x\n' },
  { variables, transcript: `3 6 0.25 é "b" '\n` },
  { variables: { ...variables, plain: 5 }, call: 'total()', returns: 8 },
];
const grade = async (program, files, more = []) =>
  casesOf(await gradeFiles(assignmentWith(program, [...cases, ...more]), files));
const print = 'printf("%d %d %.2f %s %c\\n", LIMIT, (int)sizeof room, 1 / RATE, NAME, MARK);';

testWith('javac')('a final field of Java takes the value, and so does what is worked out from it', async () => {
  const source = `// 🎲 é
    public class Main implements Marks {
      static final int LIMIT = 5 +
        5, TWICE = 2 * LIMIT;
      private static final double RATE = 2;
      static final String NAME = "a";
      static int plain;
      static int total() { switch (3) { case LIMIT: return LIMIT + plain; default: return 0; } }
      public static void main(String[] args) { System.out.printf("%d %d %.2f %s %c%n", LIMIT, TWICE, 1 / RATE, NAME, MARK); }
    }
    interface Marks { char MARK = 'x'; }
    class Other { static final int LIMIT = 1, plain = 1; }`;
  const results = await grade({ language: 'java', main: 'Main.java' }, { 'Main.java': source }, [
    { variables: { LIMIT: 2.5 } },
  ]);
  expect(results.map(verdictOf)).toEqual(['passed', 'passed', 'passed', expect.stringContaining('lossy conversion')]);
  expect(results[3].location.line).toBe(3);
});

testWith('cc', 'c++')('so do macros, constants and enumerators of C', async () => {
  const files = {
    'a.h': '// 🎲 é\n#define LIMIT (5 + \\\n 5) // the most\n#define RATE 2.0\n',
    'a.c': `#include <stdio.h>\n#include "a.h"
      static const char *const NAME = "a";
      enum mark { MARK = 'x' };
      int plain;
      char room[2 * LIMIT];
      int total(void) { return LIMIT + plain; }
      int main(void) { ${print} }`,
  };
  expect((await grade({ language: 'c', main: 'a.c' }, files)).map(verdictOf)).toEqual(cases.map(() => 'passed'));
});

testWith('cc', 'c++')('and those of C++', async () => {
  const source = `#include <cstdio>
    namespace rules { constexpr int LIMIT{10}; }
    struct Rates { static constexpr auto RATE = 2.0; };
    using namespace rules;
    const char NAME[] = "a", MARK('x');
    const double RATE = Rates::RATE;
    char room[2 * LIMIT];
    int main() { ${print} }`;
  const { RATE, ...others } = variables;
  const item = { ...cases[1], variables: { ...others, 'Rates.RATE': RATE } };
  const result = await gradeFiles(assignmentWith({ language: 'cpp', main: 'a.cpp' }, [item]), { 'a.cpp': source });
  expect(casesOf(result).map(verdictOf)).toEqual(['passed']);
});
