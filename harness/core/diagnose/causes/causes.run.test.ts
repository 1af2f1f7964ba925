import { expect } from 'vitest';
import { loadAssignment } from '../../../host/files/load-assignment.js';
import { withGrader } from '../../../host/grading/check.js';
import { faultyIn } from '../../../testing/causes.js';
import { assignmentWith, casesOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';
import { explain } from '../../feedback/explain.js';
import { textFile } from '../../model/file.js';

const programs = [
  ['python', 'python3', 'main.py', (code) => code],
  ['javascript', 'node', 'main.js', (code) => code],
  ['typescript', 'node', 'main.ts', (code) => code],
  ['cpp', 'c++', 'main.cpp', (code) => `#include <iostream>\n#include <string>\n${code}`],
  ['java', 'javac', 'Main.java', (code) => `import java.util.*;\nclass Main {\n${code}}\n`],
];

for (const [language, tool, main, wrap] of programs)
  testWith(tool)(`each fault in ${language} gets its cause and its line`, async () => {
    const own = faultyIn(language);
    // JavaScript's faults are TypeScript's too, and its grammar is another.
    const faulty = language === 'typescript' ? [...own, ...faultyIn('javascript')] : own;
    const cases = faulty.map((fault) => fault.case);
    const assignment = await loadAssignment(assignmentWith({ language, main }, cases));
    const source = wrap(faulty.map(({ code }) => code).join(''));
    const submission = { program: assignment.programs[0], files: [textFile(main, source)], repairs: [] };
    const graded = await withGrader(assignment, { traceSteps: ['A'] }, (grader) => grader.grade(submission));
    const worded = casesOf(explain(graded));
    expect
      .soft(
        worded
          .slice(0, own.length)
          .map(({ message }) => message)
          .join('\n'),
      )
      .toMatchSnapshot();

    const marked = source.split('\n').flatMap((line, index) => (line.endsWith(' here') ? [index + 1] : []));
    const found = graded.steps[0].cases.map(({ findings }) => findings?.[0].why?.cause?.kind ?? null);
    expect(cases.map(({ call }, index) => `${call} ${found[index]} ${worded[index].location?.line}`)).toEqual(
      faulty.map((fault, index) => `${fault.case.call} ${fault.cause} ${marked[index]}`),
    );
  });
