import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory } from '../../../testing/in-memory.js';

const exact = [3, 4].map((n) => ({ transcript: `N: <<${n}>>\nTwice: ${2 * n}\n` }));
const free = [3, 4].map((n) => ({ turns: [{ type: `${n}` }, { shows: [`${2 * n}`], never: ['Sorry'] }] }));
const piped = [3, 4].map((n) => ({ stdin: `${n}`, transcript: `N: Twice: ${2 * n}\n` }));

/** The program is right, and then does `last`. */
const resultOf = (last, cases = exact) =>
  gradeInMemory(assignmentOf([{ cases }], { slipCost: 1 }), (io) => ({
    async main() {
      io.print(`Twice: ${2 * Number(await io.ask('N: '))}\n`);
      await last(io);
    },
  }));

test.each(['Press Enter', '\nPress Enter to leave...\n', ''])('a closing read with %j is one slip', async (prompt) => {
  for (const cases of [exact, free, piped]) expect((await resultOf((io) => io.ask(prompt), cases)).score).toBe(9);
});

test('white space after it is still silence', async () => {
  const last = async (io) => {
    await io.ask('Press Enter');
    io.print(' \n');
  };
  for (const cases of [exact, free, piped]) expect((await resultOf(last, cases)).score).toBe(9);
});

test('the student is told to remove it', async () => {
  const { steps } = await resultOf((io) => io.ask('Press Enter'));
  expect(steps[0].cases[0].message).toContain('with "Press Enter". Remove that last read and its prompt.');
});

test.each([
  ['asking to play again', async (io) => (await io.ask('Again? ')) === 'y' && io.ask('N: ')],
  ['asking so in German', async (io) => (await io.ask('Nochmal (j/n)? ')) === 'j' && io.ask('N: ')],
  ['a farewell after it', async (io) => io.print(`${await io.ask('Press Enter')}Bye\n`)],
  ['two reads', async (io) => (await io.ask('Press Enter')) + (await io.ask(''))],
  ['the same question again', (io) => io.ask('N: ')],
  ['a wrong value before it', (io) => io.ask('Thrice: 9\n')],
  ['a wrong line before its prompt', (io) => io.ask('Too big\nPress Enter')],
])('%s is logic', async (_, last) => {
  expect((await resultOf(last)).score).toBe(0);
});

test('a prompt does not hide what must never be shown', async () => {
  expect((await resultOf((io) => io.ask('Sorry'), free)).score).toBe(0);
});
