import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory } from '../../testing/in-memory.js';
import { renderResult } from '../report/index.js';

const greeter = (prompt, greeting, double = (n) => 2 * n) => {
  const program = (io) => ({
    async main() {
      const n = Number(await io.ask(prompt));
      io.print(`${greeting.replace('%', double(n))}\n`);
    },
  });
  return [program, `print(${JSON.stringify(greeting)}, input(${JSON.stringify(prompt)}))`];
};
const cases = (...numbers) => numbers.map((n) => ({ transcript: `Number: <<${n}>>\nTwice that is ${2 * n}.\n` }));
const twoSteps = [{ cases: cases(1, 2) }, { cases: cases(3, 4) }];
const scores = async (steps, settings, program) =>
  (await gradeInMemory(assignmentOf(steps, settings), ...program)).steps.map(({ score }) => score);

test('a slip is charged once, in the first step that shows it', async () => {
  const result = await gradeInMemory(
    assignmentOf(twoSteps, { slipCost: 1 }),
    ...greeter('Number: ', 'Twice that is %'),
  );
  expect(result.steps.map(({ score }) => score)).toEqual([9, 10]);
  expect(result.steps.flatMap((step) => step.cases).map(({ status, credit }) => `${status} ${credit}`)).toEqual([
    'failed 0.9',
    'failed 0.9',
    'failed 1',
    'failed 1',
  ]);
  expect(renderResult(result)).toContain('repeats an earlier slip, which costs nothing more');
});

test('two slips cost twice, and without slipCost one fails its cases', async () => {
  const program = greeter('number: ', 'Twice that is %');
  expect(await scores(twoSteps, { slipCost: 1.5 }, program)).toEqual([7, 10]);
  expect(await scores(twoSteps, {}, program)).toEqual([0, 0]);
});

test('a slip never costs more than its cases are worth, and advice does not use it up', async () => {
  const program = greeter('number: ', 'Twice that is %.');
  expect(await scores([{ points: 0.5, cases: cases(1) }, twoSteps[1]], { slipCost: 3 }, program)).toEqual([0, 10]);
  expect(await scores([{ points: 0, cases: cases(1) }, twoSteps[1]], { slipCost: 3 }, program)).toEqual([0, 7]);
  expect(await scores([{ slipCost: 0, ...twoSteps[0] }], { slipCost: 3 }, program)).toEqual([10]);
});

test('logic is judged past a slip, and the report shows both', async () => {
  const result = await gradeInMemory(
    assignmentOf(twoSteps, { slipCost: 1 }),
    ...greeter('number: ', 'Twice that is %.', (n) => n * n),
  );
  expect(result.steps.map(({ score }) => score)).toEqual([4, 0]);
  expect(result.steps[0].cases[0].findings.map(({ aspect, turn }) => [aspect, turn])).toEqual([
    ['logic', 1],
    ['wording', 0],
  ]);
  expect(renderResult(result).replace(/\s+/g, ' ')).toMatch(
    /"Twice that is 1\." should be.*also The output differs in capital/,
  );
});

test('cases share points by weight', async () => {
  const [one, two] = cases(1, 2);
  expect(
    await scores(
      [{ cases: [one, { ...two, weight: 3 }] }],
      {},
      greeter('Number: ', 'Twice that is %.', (n) => n * n),
    ),
  ).toEqual([7.5]);
});

test('unrelated mistakes with one sentence are each explained', async () => {
  const steps = ['A', 'B', 'C', 'D', 'E', 'F'].map((name) => ({ cases: [{ args: [name], transcript: '<<x>>\n' }] }));
  const report = renderResult(await gradeInMemory(assignmentOf(steps), () => ({ async main() {} })));
  expect(report.match(/Step \w(?=:)/g)).toEqual(['A', 'B', 'C', 'D', 'E', 'F'].map((id) => `Step ${id}`));
});

test("a case's hint is shown only for a mistake that is its own", async () => {
  const own = [
    { call: 'f(1)', returns: 1 },
    { call: 'f(-1)', returns: 1, hint: 'Mind the sign.' },
  ];
  const hintFor = async (f) =>
    (await gradeInMemory(assignmentOf([{ cases: own }]), () => ({ f }))).steps[0].cases[1].hint;
  expect([await hintFor((n) => n), await hintFor(() => 7), await hintFor(undefined)]).toEqual([
    'Mind the sign.',
    undefined,
    undefined,
  ]);
});

test('with allOrNothing, one failed case costs its step, and the report says why', async () => {
  const steps = twoSteps.map((step) => ({ ...step, allOrNothing: true }));
  const program = greeter('Number: ', 'Twice that is %.', (n) => (n === 2 ? 5 : 2 * n));
  const result = await gradeInMemory(assignmentOf(steps), ...program);
  expect(result.steps.map(({ score }) => score)).toEqual([0, 10]);
  expect(renderResult(result)).toContain('every case must pass for these points');
});
