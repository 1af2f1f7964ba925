import { expect, test } from 'vitest';
import { loadAssignment } from '../../../host/files/load-assignment.js';
import { withGrader } from '../../../host/grading/check.js';
import { assignmentWith } from '../../../testing/programs.js';
import { explain } from '../../feedback/explain.js';
import { textFile } from '../../model/file.js';
import { Replay } from '../../play/replay.js';
import { formats, renderResult } from '../../report/index.js';

/** Grades a program twice, the second time from the recordings of the first. */
async function grade(language, main, source, cases) {
  const assignment = await loadAssignment(assignmentWith({ language, main }, cases));
  const submission = { program: assignment.programs[0], files: [textFile(main, source)], repairs: [] };
  const setting = { toolsOf: async () => '', reference: '', digest: (...parts) => parts.join() };
  return withGrader(assignment, {}, async (grader) => {
    const first = new Replay([], grader.platform.open, setting);
    const graded = await grader.grade(submission, first.open);
    const second = new Replay(first.kept, grader.platform.open, setting);
    const again = await grader.grade(submission, second.open);
    expect([again.steps, second.counts.ran]).toEqual([graded.steps, 0]);
    const why = graded.steps[0].cases.find(({ findings }) => findings).findings[0].why;
    return { graded, why };
  });
}

const says = (typed, printed) => ({ transcript: `<<${typed}>>\n${printed}\n` });
const fares = [says(3, 5), says(12, 9), says(40, 9)];

test.each([
  ['python', 'main.py', 'age = int(input())\nfare = 5\nif age > 12:\n    fare = 9\nprint(fare)\n'],
  [
    'javascript',
    'main.js',
    "const age = Number(require('prompt-sync')()());\nlet fare = 5;\nif (age > 12)\n  fare = 9;\nconsole.log(fare);\n",
  ],
  [
    'c',
    'main.c',
    '#include <stdio.h>\nint main(void) { int age, fare = 5; scanf("%d", &age);\nif (age > 12)\n  fare = 9;\nprintf("%d\\n", fare); }\n',
  ],
  [
    'java',
    'Main.java',
    'class Main { public static void main(String[] args) {\nint age = new java.util.Scanner(System.in).nextInt(), fare = 5;\nif (age > 12)\n  fare = 9;\nSystem.out.println(fare); } }\n',
  ],
])('in %s, students get the line of the edit and never the edit', async (language, main, source) => {
  const { graded, why } = await grade(language, main, source, fares);
  expect([why.lines.edit.line, why.edit.after]).toEqual([3, expect.stringContaining('age >= 12')]);
  const result = explain(graded);
  expect(result.steps[0].cases[1].location.line).toBe(3);
  for (const format of Object.keys(formats))
    expect(renderResult(result, format, { showHidden: true, verbose: true })).not.toMatch(/(>|&gt;)= 12/);
});

test('an edit that mends one shown case and breaks another is none, and a hidden case has no say', async () => {
  const source = 'age = int(input())\nfare = 5\nif age > 12:\n    fare = 9\nprint(fare)\n';
  const odd = says(13, 5);
  expect((await grade('python', 'main.py', source, [...fares, odd])).why.edit).toBeUndefined();
  expect((await grade('python', 'main.py', source, [...fares, { ...odd, hidden: true }])).why.lines.edit.line).toBe(3);
});

test('an edit needs three shown cases that can reach it', async () => {
  const source = 'def fare(age):\n    return 9 if age > 12 else 5\ndef one():\n    return 1\n';
  const two = [
    { call: 'fare(3)', returns: 5 },
    { call: 'fare(12)', returns: 9 },
  ];
  const editWith = async (third) => (await grade('python', 'main.py', source, [...two, third])).why.edit;
  expect(await editWith({ call: 'one()', returns: 1 })).toBeUndefined();
  expect(await editWith({ call: 'fare(40)', returns: 9 })).toBeDefined();
});

test('an edit that hangs or does not compile leaves the others to be tried', async () => {
  const source = `#include <stdio.h>
int main(void) {
  int age, left = 3;
  scanf("%d", &age);
  while (left > 0) left--;
  switch (age / 10) { case 0: case 1: left = 0; }
  printf("%d\\n", age < 12 ? 5 : 8);
}
`;
  expect((await grade('c', 'main.c', source, fares)).why.edit.after).toContain('5 : 9');
});
