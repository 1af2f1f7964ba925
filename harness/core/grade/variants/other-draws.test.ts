import { expect, test } from 'vitest';
import { recordingOf } from '../../../testing/forged-frames.js';
import { assignmentOf, gradeInMemory, gradeRunner } from '../../../testing/in-memory.js';

async function caseOf(digit, picks = [6]) {
  const cases = picks.map((pick) => ({ draws: [{ from: '0..9', pick: [pick] }], transcript: `digit ${pick}\n` }));
  const result = await gradeInMemory(assignmentOf([{ cases }]), (io) => ({
    main: async () => io.print(`digit ${digit(io.draw)}\n`),
  }));
  return result.steps[0].cases.find(({ status }) => status !== 'passed') ?? { message: 'passed' };
}

const until = (draw, isGood) => {
  for (;;) {
    const drawn = draw();
    if (isGood(drawn)) return drawn;
  }
};

test.each([
  ['plainly', (draw) => draw(10)],
  ['from the end', (draw) => 9 - draw(10)],
  ['by a remainder', (draw) => draw(1000) % 10],
  ['by scaling', (draw) => Math.floor(draw(100) / 10)],
  ['in two stages', (draw) => 5 * draw(2) + draw(5)],
  ['in two stages, the small one first', (draw) => draw(5) + 5 * draw(2)],
  [
    'throwing high ones away',
    (draw) =>
      until(
        () => draw(16),
        (n) => n < 10,
      ),
  ],
  [
    'throwing a low one away',
    (draw) =>
      until(
        () => draw(11),
        (n) => n > 0,
      ) - 1,
  ],
  ['as the last of five', (draw) => Array.from({ length: 5 }, () => draw(10)).at(-1)],
  ['after a draw for something else', (draw) => draw(3) * 0 + draw(10)],
])('a fair draw passes: %s', async (_, digit) => {
  for (const picks of [[6], [0, 3, 9]]) expect((await caseOf(digit, picks)).message).toBe('passed');
});

test('the greatest of five draws is not taken for the last', async () => {
  const greatest = (draw) => Math.max(...Array.from({ length: 5 }, () => draw(10)));
  expect((await caseOf(greatest, [0, 3, 9])).status).toBe('failed');
});

test.each([
  ['too narrow', (draw) => 5 + draw(3)],
  ['too narrow', (draw) => 1 + draw(9)],
  ['too wide', (draw) => draw(11)],
  ['too wide', (draw) => draw(21)],
  ['too wide', (draw) => draw(20)],
  ['shifted', (draw) => draw(10) + 1],
  ['shifted', (draw) => draw(10) - 1],
])('a range that is %s is named, and chance is not misquoted', async (problem, digit) => {
  const { message, evidence } = await caseOf(digit);
  expect(message).toContain(problem);
  expect(evidence.given).toEqual([]);
});

test('a right draw is not blamed for a wrong line', async () => {
  const { message, evidence } = await caseOf((draw) => `${draw(10)}0`);
  expect([message, evidence.given]).toEqual([expect.stringContaining('wrong line'), ['chance gives 6']]);
});

test('a program that makes no draw is told so', async () => {
  expect((await caseOf(() => 1)).evidence.given).toEqual([
    expect.stringContaining('no draw that stepgrade can script'),
  ]);
});

test('a program that draws only while it is loaded is told so', async () => {
  const assignment = assignmentOf([{ cases: [{ call: 'roll()', draws: [{ from: '1..6', pick: [5] }], returns: 5 }] }]);
  const frames = [{ t: 'draw', range: 6 }, { t: 'loaded' }, { t: 'returned', value: 2 }, { t: 'done' }];
  const runner = { run: (job, player) => recordingOf(frames, job, player), close: async () => {} };
  const { steps } = await gradeRunner(assignment, runner, 'def roll():\n    return DIE\n');
  expect(steps[0].cases[0].evidence.given).toEqual([expect.stringContaining('only while it was being loaded')]);
});

test('a wrong range is charged once', async () => {
  const scoreOn = async (picks) => {
    const cases = picks.map((pick) => ({ draws: [{ from: '0..9', pick: [pick] }], transcript: `${pick}` }));
    return (
      await gradeInMemory(assignmentOf([{ points: picks.length, cases }]), (io) => ({
        main: async () => io.print(`${io.draw(9)}`),
      }))
    ).score;
  };
  expect([await scoreOn([0, 1, 2]), await scoreOn([0, 1, 9])]).toEqual([2, 2]);
});

test.each([
  ['the coin the other way round', (draw) => [['tails', 'heads'][draw(2)], 1 + draw(6)]],
  ['the die first', (draw) => [1 + draw(6), ['heads', 'tails'][draw(2)]].reverse()],
  ['both', (draw) => [1 + draw(6), ['tails', 'heads'][draw(2)]].reverse()],
])('two kinds of draw pass with %s', async (_, both) => {
  const cases = [
    ['heads', 2],
    ['tails', 6],
  ].map(([side, roll]) => ({
    draws: [
      { from: ['heads', 'tails'], pick: [side] },
      { from: '1..6', pick: [roll] },
    ],
    transcript: `${side},${roll}`,
  }));
  expect(
    (await gradeInMemory(assignmentOf([{ cases }]), (io) => ({ main: async () => io.print(String(both(io.draw))) })))
      .score,
  ).toBe(10);
});
