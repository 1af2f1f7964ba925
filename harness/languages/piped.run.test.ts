import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadAssignment } from '../host/files/load-assignment.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';
import { withWorkerGrader } from '../web/in-node.js';

/** Each prints how many bytes it read, and their sum. An argument chooses another way of reading. */
const counters = [
  {
    program: { language: 'python', main: 'main.py' },
    tools: ['python3'],
    ways: ['text', 'raw'],
    source: `import os, sys
if "text" in sys.argv: data = (input() + "\\n" + sys.stdin.read()).encode()
elif "raw" in sys.argv: data = b"".join(iter(lambda: os.read(0, 3), b""))
else: data = sys.stdin.buffer.read()
print(len(data), sum(data))`,
  },
  {
    program: { language: 'javascript', main: 'main.js' },
    tools: [],
    ways: ['once', 'lines'],
    source: `const show = (data) => console.log(data.length, data.reduce((sum, byte) => sum + byte, 0));
if (process.argv[2] === 'once') process.stdin.once('data', show);
else if (process.argv[2] === 'lines') {
  const prompt = require('prompt-sync')();
  show(Buffer.from(prompt() + '\\r\\n' + prompt()));
} else show(require('fs').readFileSync(0));`,
  },
  {
    program: { language: 'c', main: 'main.c' },
    tools: ['cc'],
    ways: ['twice'],
    source: `#include <stdio.h>
int main(int argc, char **argv) {
  int count = 0, sum = 0, c;
  if (argc > 1) { while (getchar() != EOF) {} rewind(stdin); }
  while ((c = getchar()) != EOF) count++, sum += c;
  printf("%d %d\\n", count, sum);
}`,
  },
  {
    program: { language: 'java', main: 'Main.java' },
    tools: ['javac'],
    ways: ['ready'],
    source: `public class Main { public static void main(String[] args) throws Exception {
  int count = 0, sum = 0, c;
  while ((args.length == 0 || System.in.available() > 0) && (c = System.in.read()) >= 0) { count++; sum += c; }
  System.out.println(count + " " + sum);
} }`,
  },
  {
    program: { language: 'command', main: 'main.sh', run: 'sh main.sh' },
    tools: ['sh', 'od', 'awk'],
    ways: [],
    source: `od -An -v -tu1 | awk '{ n += NF; for (i = 1; i <= NF; i++) s += $i } END { print n + 0, s + 0 }'`,
  },
];

const binary = Buffer.from(Array.from({ length: 200_000 }, (_, index) => (index * 7) % 256));
const unended = { stdin: { exactly: 'é\r\nb' }, transcript: '5 485\n' };

for (const { program, tools, ways, source } of counters) {
  testWith(...tools)(`a program in ${program.language} gets exactly the bytes of stdin`, async () => {
    const folder = assignmentWith(
      program,
      [
        unended,
        { stdin: { path: '1.in' }, transcript: { path: '1.ans' }, hidden: true },
        { stdin: { exactly: '' }, transcript: '0 0\n' },
        { stdin: 'a', transcript: '2 107\n' },
        ...ways.map((way) => ({ ...unended, args: [way] })),
      ],
      { reference: { solution: program.main } },
    );
    writeFileSync(join(folder, '1.in'), binary);
    writeFileSync(join(folder, '1.ans'), `\ufeff200000 ${binary.reduce((sum, byte) => sum + byte, 0)}\r\n`);
    writeFileSync(join(folder, program.main), source);
    const allPassed = Array(4 + ways.length).fill('passed');
    expect(casesOf(await gradeFiles(folder, { [program.main]: source })).map(verdictOf)).toEqual(allPassed);
    if (!['python', 'javascript'].includes(program.language)) return;
    const inPage = await withWorkerGrader(await loadAssignment(folder), {}, (grader) => grader.verify());
    expect(casesOf(inPage).map(verdictOf)).toEqual(allPassed);
  });
}

testWith('cc')('a run line may take the input from a file or from another program', async () => {
  const run = 'cat in.txt | ./prog; ./prog < in.txt';
  const program = { language: 'c', main: 'main.c', build: 'cc main.c -o prog', run };
  const folder = assignmentWith(program, [{ files: { 'in.txt': 'ab' }, transcript: '2 195\n2 195\n' }]);
  expect(casesOf(await gradeFiles(folder, { 'main.c': counters[2].source })).map(verdictOf)).toEqual(['passed']);
});
