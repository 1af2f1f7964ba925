import { expect } from 'vitest';
import { assignmentWith, gradeFiles } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const c = (last) => `#include <conio.h>\nint main(void) { puts("Hi"); ${last} }`;
const python = (last) => `import msvcrt\nprint("Hi")\n${last}`;
const key = 'process.stdin.setRawMode(true).once("data", () => process.exit())';

for (const [language, main, tools, source, score] of [
  ['c', 'main.c', ['cc'], c('getch();'), 1],
  ['c', 'main.c', ['cc'], c('printf("Press any key"); getch();'), 0.75],
  ['python', 'main.py', ['python3'], python('msvcrt.getch()'), 1],
  ['python', 'main.py', ['python3'], python('input("Press Enter")'), 0.75],
  ['python', 'main.py', ['python3'], python('if input("Nochmal? ") == "gerne": print("Hi")'), 0],
  ['javascript', 'main.js', [], `console.log("Hi"); ${key}`, 1],
])
  testWith(...tools)(`${source.split('\n').at(-1)} earns ${score}`, async () => {
    const assignment = assignmentWith({ language, main }, [{ transcript: 'Hi\n' }], { slipCost: 0.25 });
    expect((await gradeFiles(assignment, { [main]: source })).score).toBe(score);
  });

const echo = 'char line[9]; scanf("%8s", line); getchar(); puts(line);\n';

for (const [language, main, tool, source, score] of [
  ['python', 'main.py', 'python3', 'print(input())\ninput("Press Enter")', 0.75],
  ['python', 'main.py', 'python3', 'print(input())\ninput()', 0.75],
  ['python', 'main.py', 'python3', 'print(input())\nif input("Again? ") == "y": print("Hi")', 0],
  ['python', 'main.py', 'python3', 'print(input())\nprint("Bye")', 0],
  ['c', 'main.c', 'cc', `#include <stdio.h>\nint main(void) { ${echo} printf("Press Enter"); getchar(); }`, 0.75],
])
  testWith(tool)(`with exact input, ${JSON.stringify(source.slice(-40))} earns ${score}`, async () => {
    const cases = ['Hi', 'Hi\n'].map((exactly) => ({ stdin: { exactly }, transcript: 'Hi\n' }));
    const result = await gradeFiles(assignmentWith({ language, main }, cases, { slipCost: 0.25 }), { [main]: source });
    expect(result.maxScore - result.score).toBe(score ? 0.25 : result.maxScore);
  });

for (const [source, advice] of [
  ['while True: print(input())', /last read finds no input.* stop the loop at the end of the input\.$/],
  ['print(input() + input())', /It read more lines than the input has/],
])
  testWith('python3')(`with exact input, ${JSON.stringify(source)} crashes, and is told ${advice}`, async () => {
    const cases = [{ stdin: { exactly: 'Hi' }, transcript: 'Hi\n' }];
    const result = await gradeFiles(assignmentWith({ language: 'python', main: 'main.py' }, cases), {
      'main.py': source,
    });
    expect(result.score).toBe(0);
    expect(result.steps[0].cases[0].message).toMatch(advice);
  });
