import { expect, test } from 'vitest';
import { mistakesIn } from '../../core/grade/mistakes.js';
import { moduleRunner } from '../../core/play/module-runner.js';
import { digest } from '../../host/system/cache.js';
import { assignmentOf, gradedOf } from '../../testing/in-memory.js';
import { scratch } from '../../testing/scratch.js';
import { Store } from '../folder/store.js';
import { inWords } from '../folder/worded.js';
import { applyClassWide } from './class-wide.js';
import { wordMistakes } from './mistake-words.js';
import { mistakesOf, settledBy } from './mistakes.js';
import { resolveEntry } from './resolve.js';
import { decisionsIn } from './schema.js';
import { withLearnt } from './waivers.js';

/** Each program is given as what it prints for a typed number. */
async function classOf(cases, programs) {
  const outline = assignmentOf([{ cases }], { slipCost: 1 });
  const standings = [];
  for (const [id, answer] of Object.entries(programs)) {
    const runner = moduleRunner((io) => ({ main: async () => io.print(answer(Number(await io.ask()))) }));
    standings.push({
      member: { student: { id } },
      attempt: { result: await gradedOf(outline, runner, 'print("Thank You")') },
    });
  }
  const mistakes = wordMistakes(mistakesOf(standings));
  const decide = (entry) => decisionsIn(resolveEntry(entry, outline, standings));
  const scoresUnder = (decisions) =>
    standings.map(({ attempt }) => applyClassWide(attempt.result, outline, decisions).result.score);
  return { standings, mistakes, decide, scoresUnder, groups: mistakes.map(({ students }) => students.join(' ')) };
}

const receipt = (stamps, fee, end = 'Thank you') => `Stamps: ${stamps}\nFee: ${fee}\n${end}\n`;
const receipts = [1, 2, 3, 4].map((n) => ({ name: `n${n}`, transcript: `<<${n}>>\n${receipt(n * 3, n + 5)}` }));

test('two faults in one text are two mistakes, each shared with those who made it alone', async () => {
  const { mistakes, groups, decide, scoresUnder } = await classOf(receipts, {
    stamps: (n) => receipt(n * 4, n + 5),
    both: (n) => receipt(n * 4, n + 6),
  });
  expect(groups).toEqual(['both stamps', 'both']);
  expect(mistakes.map(({ example }) => /"(.*?)"/.exec(example)[1])).toEqual(['Stamps: 4', 'Fee: 7']);
  const [first, second] = mistakes.map(({ id }) => decide({ waive: id }));
  expect([first, second, [...first, ...second]].map(scoresUnder)).toEqual([
    [10, 0],
    [0, 0],
    [10, 10],
  ]);
});

test('one fault is one mistake, whatever slip stands beside it and whatever other fault masks a case', async () => {
  const { groups, mistakes, decide, scoresUnder } = await classOf(receipts, {
    plain: (n) => receipt(n > 1 ? n * 4 : 3, n + 5),
    slips: (n) => receipt(n > 1 ? n * 4 : 3, n + 5, 'Thank You'),
    crashes: (n) => (n === 4 ? n.no.such : receipt(n > 1 ? n * 4 : 3, n + 5)),
  });
  expect(groups).toEqual(['crashes plain slips', 'slips', 'crashes']);
  expect(scoresUnder(decide({ waive: mistakes[0].id }))).toEqual([10, 9, 7.5]);
});

const doubles = [2, -3].map((n) => ({ transcript: `<<${n}>>\nThank you: ${2 * n}\n` }));
const absolute = (label) => (n) => `${label}${Math.abs(2 * n)}\n`;

test.each([
  ['Thank You: ', doubles],
  ['Thank you ', doubles],
  ['Thank you:', doubles],
  ['Thank You: ', doubles.slice(1)],
])('one fault is one mistake, though the slip of %j shares its line', async (label, cases) => {
  const { groups, mistakes, decide, scoresUnder } = await classOf(cases, {
    plain: absolute('Thank you: '),
    slips: absolute(label),
    other: (n) => `Thank you: ${n > 0 ? 4 : 7}\n`,
  });
  expect(groups).toEqual(['plain slips', 'slips', 'other']);
  const [waived, accepted] = [decide({ waive: mistakes[0].id }), decide({ accept: mistakes[1].id })];
  const rest = cases.length > 1 ? 5 : 0;
  expect([waived, accepted, [...waived, ...accepted]].map(scoresUnder)).toEqual([
    [10, 9, rest],
    [rest, rest, rest],
    [10, 10, rest],
  ]);
});

test('a waiver of 1.1.0 covers the texts that it did, with their slips, and no others', async () => {
  const { standings, scoresUnder } = await classOf(doubles.slice(1), {
    plain: absolute('Thank you: '),
    slips: absolute('Thank You: '),
  });
  const members = standings.map(({ attempt }) => ({ attempts: [attempt] }));
  const scores = standings.map(({ attempt }) => {
    const [{ cause, message }] = inWords(attempt.result).steps[0].cases;
    const [waiver] = decisionsIn({ waive: cause });
    return scoresUnder(withLearnt(new Store(scratch()), [{ ...waiver, only: [digest(message).slice(0, 6)] }], members));
  });
  expect(scores).toEqual([
    [10, 0],
    [0, 10],
  ]);
});

test('two mistakes that begin alike have other words', async () => {
  const { mistakes } = await classOf(receipts, {
    first: (n) => receipt(n === 1 ? 0 : n * 3, n + 5),
    all: (n) => receipt(0, n + 5),
    others: (n) => receipt(n === 1 ? 0 : 1, n + 5),
  });
  expect(mistakes.map(({ example }) => example)).toEqual([
    expect.stringMatching(/^In "n1": .*"Stamps: 0"/),
    expect.stringMatching(/^In "n1", "n2", "n3" and 1 more case: .*"Stamps: 0" should be "Stamps: 6"/),
    expect.stringMatching(/^In "n1", "n2", "n3" and 1 more case: .*"Stamps: 1" should be "Stamps: 6"/),
  ]);
});

test('long lines that differ only at their ends are other mistakes', async () => {
  const line = (total) => `${'After a year of saving, '.repeat(12)}the balance is ${total} dollars\n`;
  const { mistakes, decide, scoresUnder } = await classOf([{ transcript: `<<1>>\n${line(1200)}` }], {
    one: () => line(1201),
    other: () => line(7),
  });
  expect(mistakes.map(({ example }) => /is (\d+)/.exec(example)[1])).toEqual(['1201', '7']);
  expect(scoresUnder(decide({ waive: mistakes[0].id }))).toEqual([10, 0]);
});

test('what is shown wrongly is one mistake with what it stands in for, and two lacks stay two', async () => {
  const turn = (typed, shows, never = []) => ({ turns: [{ type: typed }, { shows, never }] });
  const cases = [turn('1', ['low'], ['high']), turn('9', ['high'], ['low']), turn('5', ['right', 'again'])];
  const { groups } = await classOf(cases, {
    swaps: (n) => (n === 5 ? 'right, again' : n > 5 ? 'low' : 'high'),
    lacks: (n) => (n === 5 ? 'done' : n > 5 ? 'high' : 'low'),
  });
  expect(groups).toEqual(['swaps', 'lacks', 'lacks']);
});

test('a mistake is settled once each of its cases is dropped', async () => {
  const { mistakes, decide } = await classOf(receipts, { one: (n) => receipt(n > 2 ? 0 : n * 3, n + 5) });
  const [third, fourth] = ['n3', 'n4'].flatMap((drop) => decide({ step: 'A', drop }));
  expect([[third], [third, fourth]].map((decisions) => settledBy(mistakes[0], decisions))).toEqual([undefined, fourth]);
});

test('a waiver by words covers no finding that has the same wrong line in other words', async () => {
  const cases = [{ transcript: '<<1>>\nDone\n' }, { transcript: '<<2>>\nWon\nDone\n' }];
  const { standings, scoresUnder } = await classOf(cases, {
    one: (n) => (n === 1 ? 'Won\nDone\n' : 'Won\nWon\nDone\n'),
  });
  const members = standings.map(({ attempt }) => ({ attempts: [attempt] }));
  const decisions = withLearnt(new Store(scratch()), decisionsIn({ waive: 'the output repeats a line' }), members);
  expect(scoresUnder(decisions)).toEqual([5]);
});

test('no place, name of a function or text of an error is in an id, and the ids never change', () => {
  const idsOf = (line, name) => {
    const at = { file: `${name}.py`, line };
    const findings = [
      { kind: 'crash', aspect: 'fault', error: 'NameError', message: name, frames: [{ ...at, function: name }] },
      { kind: 'output', aspect: 'logic', turn: 0, expected: 'a\n', actual: 'b\n', printedAt: at, location: at },
      { kind: 'rule', aspect: 'logic', name: 'no globals', breaches: [{ at, details: [name] }] },
    ];
    return mistakesIn({ steps: [{ maxScore: 1, cases: [{ findings }] }] }).map(({ id }) => id);
  };
  expect(idsOf(1, 'a')).toEqual(idsOf(9, 'b'));
  expect(idsOf(1, 'a')).toMatchInlineSnapshot(`
    [
      "2973395d",
      "7f1ec3c3",
      "56b891e0",
    ]
  `);
});
