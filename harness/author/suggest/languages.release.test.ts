import { expect } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const passes = 'passes(int mark) { return mark >= 50; }';
const asks = `function main() {
const age = Number(require('fs').readFileSync(0));
console.log(age >= 18);
}
if (require.main === module) main();`;
const solutions = {
  python: [
    ['python3'],
    'main.py',
    'def passes(mark): return mark >= 50\nif __name__ == "__main__": print(str(int(input()) >= 18).lower())',
  ],
  javascript: [[], 'main.js', `function passes(mark) { return mark >= 50; }\n${asks}`],
  typescript: [[], 'main.ts', `function passes(mark: number): boolean { return mark >= 50; }\n${asks}`],
  c: [
    ['cc'],
    'main.c',
    `#include <stdio.h>\n_Bool ${passes}\nint main(void) {\nint age;\nscanf("%d", &age);\nputs(age >= 18 ? "true" : "false");\n}`,
  ],
  cpp: [
    ['c++'],
    'main.cpp',
    `#include <iostream>\nbool ${passes}\nint main() {\nint age;\nstd::cin >> age;\nstd::cout << std::boolalpha << (age >= 18) << std::endl;\n}`,
  ],
  java: [
    ['javac'],
    'Main.java',
    `public class Main {\nstatic boolean ${passes}\npublic static void main(String[] args) {\nint age = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(age >= 18);\n}\n}`,
  ],
};

for (const [language, [tools, main, solution]] of Object.entries(solutions))
  testWith(...tools)(`in ${language}, a call and a dialogue get the cases at their bounds`, async () => {
    const cwd = scratch({
      'assignment.yaml': `format: 1\ntitle: T\nprograms: [{language: ${language}, main: ${main}}]\nreference: {solution: solution}\n`,
      '1.yaml': `format: 1\nstep: A\ntitle: A\npoints: 10\ncases:
- {name: a, call: passes(72), returns: true}
- {name: b, call: passes(13), returns: false}
- {name: c, stdin: "31\\n", transcript: "true\\n"}
- {name: d, stdin: "7\\n", transcript: "false\\n"}\n`,
      [`solution/${main}`]: `${solution}\n`,
    });
    const { stdout, stderr, status } = await stepgrade(['suggest', '.', '--inputs', '16', '-f', 'json'], { cwd });
    expect(status, stderr).toBe(0);
    const found = JSON.parse(stdout).cases.map(({ given, gives }) => `${given} ${gives}`.toLowerCase());
    expect(found.sort()).toEqual(['<<17>> "false"', '<<18>> "true"', 'passes(49) false', 'passes(50) true']);
  });
