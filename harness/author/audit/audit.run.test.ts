import { expect } from 'vitest';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { allMutants, audit } from './audit.js';

testWith('gcc')('a mutant that plays the same game every time is caught', async () => {
  const lab = scratch({
    'assignment.yaml': 'format: 1\ntitle: Die\nprograms: [{language: c, main: die.c}]',
    'a.yaml':
      'format: 1\nstep: A\ntitle: Roll\npoints: 1\ncases: [{name: a three, draws: [{from: 1..6, pick: [3]}], transcript: "3\\n"}]',
    'solution/die.c': `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    srand(time(NULL));
    printf("%d\\n", rand() % 6 + 1);
}`,
  });
  const assignment = await loadAssignment(lab);
  const solution = await readSubmission(`${lab}/solution`, assignment);
  const mutants = (await allMutants(assignment, solution)).filter(({ text }) => !text.includes('srand'));
  expect(await withGrader(assignment, {}, (grader) => audit(grader, solution, mutants, () => {}))).toEqual(['caught']);
});
