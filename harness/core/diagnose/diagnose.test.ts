import { expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { assignmentOf } from '../../testing/in-memory.js';
import { Grader } from '../grade/grader.js';
import { textFile } from '../model/file.js';
import { moduleRunner } from '../play/module-runner.js';

const assignment = assignmentOf(
  [
    {
      cases: [
        { call: 'f(s)', generate: { count: 1, values: { s: { letters: 'ab', length: '1..30' } } } },
        { call: "f('secret')", returns: 6, hidden: true },
      ],
    },
  ],
  { reference: { module: 'reference.mjs' } },
);

/** Grades a wrong function. `onJob` hears of each of its runs. */
function grade(onJob) {
  const wrong = moduleRunner(() => ({ f: (s) => (s === 'secret' ? 6 : -1) }));
  const run = async (job, player) => {
    onJob(job);
    return wrong.run(job, player);
  };
  const runner = { ...wrong, run };
  const openReference = async () => ({ runner: moduleRunner(() => ({ f: (s) => s.length })) });
  const platform = { sandbox: 'none', open: async () => runner, openReference, parserFor };
  const [program] = assignment.programs;
  const submission = { program, files: [textFile(program.main, 'def f(s): return -1')], repairs: [] };
  return new Grader(assignment, { starter: [], provided: [] }, platform).grade(submission);
}

const expectedIn = ({ steps }) => steps[0].cases[0].findings[0].expected;

test('a failing example is shrunk before any hidden case is run', async () => {
  const hidden = [];
  expect(expectedIn(await grade((job) => hidden.push(job.hidden)))).toBe(1);
  expect(hidden.indexOf(true)).toBe(hidden.length - 1);
});

test('a diagnosis that breaks leaves the score, and the failure as it was found', async () => {
  let runs = 0;
  const graded = await grade(({ hidden }) => {
    if (!hidden && ++runs > 1) throw new Error('The sandbox died.');
  });
  expect([graded.score, graded.steps[0].cases.map(({ status }) => status)]).toEqual([5, ['failed', 'passed']]);
  expect(expectedIn(graded)).toBeGreaterThan(1);
});
