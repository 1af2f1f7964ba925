import { expect, test } from 'vitest';
import { withDeals } from '../../../author/record/deals.js';
import { poolsDrawn, scriptedDraws } from '../../../author/record/pools.js';
import { assignmentOf, gradeInMemory, gradeRunner } from '../../../testing/in-memory.js';
import { createJob } from '../../model/job.js';
import { moduleRunner } from '../../play/module-runner.js';
import { seeded } from '../../support/random.js';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const swap = (items, a, b) => {
  [items[a], items[b]] = [items[b], items[a]];
  return items;
};
const backwards = (draw, items, last = 1) => {
  for (let at = items.length - 1; at >= last; at--) swap(items, at, draw(at + 1));
  return items;
};
const forwards = (draw, items, count) =>
  upTo(count).reduce((_, at) => swap(items, at, at + draw(items.length - at)), items);

/** Each gives four of the items. */
const shrinking = {
  'taking each out': (draw, items) => upTo(4).map(() => items.splice(draw(items.length), 1)[0]),
  'swapping each to the end': (draw, items) =>
    backwards(draw, items, items.length - 4)
      .slice(-4)
      .reverse(),
  'swapping each to the front': (draw, items) => forwards(draw, items, 4).slice(0, 4),
  'the first of a shuffle': (draw, items) => backwards(draw, items).slice(0, 4),
  'the first of a shuffle with a last idle draw': (draw, items) => backwards(draw, items, 0).slice(0, 4),
  'the last of a shuffle from the front': (draw, items) =>
    forwards(draw, items, items.length - 1)
      .reverse()
      .slice(0, 4),
};
const fair = {
  ...shrinking,
  'drawing again': (draw, items) => {
    const got = new Set();
    while (got.size < 4) got.add(items[draw(items.length)]);
    return [...got];
  },
  'a shuffle that grows': (draw, items) =>
    upTo(items.length)
      .reduce((_, at) => swap(items, at, draw(at + 1)), items)
      .slice(0, 4),
  'swapping with any': (draw, items) =>
    upTo(items.length)
      .reduce((_, at) => swap(items, at, draw(items.length)), items)
      .slice(0, 4),
};

/** The hand's names are not the numbers of the pool, and a die is thrown after it. */
const game =
  (deal, least = 100) =>
  (io) => ({
    main: async () =>
      io.print(
        `${deal(
          io.draw,
          upTo(20).map((item) => least + item),
        ).join(' ')} and ${1 + io.draw(6)}`,
      ),
  });
const draws = (pick) => [
  { from: '100..119', pick },
  { from: '1..6', pick: [5] },
];
const cases = [
  { draws: draws([104, 119, 100, 111]), transcript: '104 119 100 111 and 5' },
  { draws: draws([107, 107, 108, 101, 118]), transcript: '107 108 101 118 and 5' },
];
const scoreOf = async (deal) => (await gradeInMemory(assignmentOf([{ cases }]), game(deal))).score;

test.each(Object.entries(fair))('a hand is dealt fairly by %s', async (_, deal) => {
  expect(await scoreOf(deal)).toBe(10);
});

test('a deal that puts items back, or never gives the last, loses', async () => {
  expect(await scoreOf((draw, items) => upTo(4).map(() => items[draw(20)]))).toBe(5);
  expect(await scoreOf((draw, items) => upTo(4).map(() => items.splice(draw(items.length - 1), 1)[0]))).toBe(0);
});

test.each(Object.entries(shrinking))('record finds one pool, and its picks, in %s', async (_, deal) => {
  const [run] = assignmentOf([{ cases }]).steps[0].cases[0].scripts;
  for (const seed of ['a', 'b', 'c']) {
    const runner = moduleRunner(game(deal));
    const job = createJob({ draws: scriptedDraws(undefined, seeded(seed)) });
    const recording = await runner.run(job, () => undefined);
    const [hand, die, ...others] = poolsDrawn(
      await withDeals(run, { job, recording }, runner, undefined),
      undefined,
      [],
    );
    expect([hand.items.length, others]).toEqual([20, []]);
    expect(hand.picks[1]).toBe(hand.picks[0]);
    expect(
      `${hand.picks
        .slice(1)
        .map((pick) => 100 + pick)
        .join(' ')} and ${die.items[die.picks[0]]}`,
    ).toBe(recording.turns[0].printed);
  }
});

const statusesOf = async (cases, main, runner = moduleRunner) => {
  const program = (io) => ({ main: async () => io.print(String(main(io.draw))) });
  const { steps } = await gradeRunner(assignmentOf([{ cases }]), runner(program), String(main));
  return steps[0].cases.map(({ status }) => status);
};
/** As where a program scales a fraction itself. */
const withRangesUnseen = (program) => ({
  ...moduleRunner(program),
  async run(...given) {
    const recording = await moduleRunner(program).run(...given);
    return { ...recording, draws: recording.draws.map(({ turn }) => ({ turn })) };
  },
});
const runners = [moduleRunner, withRangesUnseen];
const showing = (from, pick, shows) => ({ draws: [{ from, pick }], turns: [{ shows: [shows] }] });
const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);

test.each(Object.entries(fair))('a case may repeat several picks for %s', async (_, deal) => {
  const hand = showing('0..19', [7, 7, 8, 7, 1, 8, 18], '7,8,1,18');
  for (const runner of runners)
    expect(await statusesOf([hand], (draw) => deal(draw, upTo(20)), runner)).toEqual(['passed']);
});

test.each(Object.entries(fair))('a program that shows only what its hand is worth may deal by %s', async (_, deal) => {
  const worth = (draw) => (sum(deal(draw, upTo(20))) > 40 ? 'bust' : 'safe');
  for (const runner of runners)
    for (const hand of [showing('0..19', [3, 9, 12, 16], 'safe'), showing('0..19', [16, 12, 9, 4], 'bust')])
      expect(await statusesOf([hand], worth, runner)).toEqual(['passed']);
});

test('dice that win one too early never pass for a deal, whatever they show', async () => {
  const random = seeded('dice');
  for (const _ of upTo(15)) {
    const pick = upTo(2 + random(5)).map(() => 1 + random(6));
    const saysTotal = random(2);
    const winsEarly = (draw) => {
      const total = sum(pick.map(() => 1 + draw(6)));
      return `${saysTotal ? total : ''} ${total >= sum(pick) ? 'won' : 'lost'}`;
    };
    // Without the second case, it would be right for a die that is counted from the end.
    const cases = [
      showing('1..6', pick, 'lost'),
      showing(
        '1..6',
        pick.map(() => 6),
        'won',
      ),
    ];
    for (const runner of runners)
      expect(await statusesOf(cases, winsEarly, runner), String(pick)).toEqual(['failed', 'passed']);
  }
});

test('a hand with a mistake at its limit does not pass by the cards of another way', async () => {
  const cases = [
    showing('0..19', [3, 9, 12, 16], 'safe'),
    showing('0..19', [1, 5, 2, 11], '1,5,2,11 safe'),
    showing('0..19', [4, 19, 13, 17], '4,19,13,17 bust'),
  ];
  for (const deal of Object.values(fair)) {
    const bustsEarly = (draw) => {
      const hand = deal(draw, upTo(20));
      return `${hand} ${sum(hand) >= 40 ? 'bust' : 'safe'}`;
    };
    for (const runner of runners)
      expect(await statusesOf(cases, bustsEarly, runner), String(deal)).toEqual(['failed', 'passed', 'passed']);
  }
});
