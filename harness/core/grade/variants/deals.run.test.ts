import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const program = (body) => ({ 'main.py': `import random\ndef deal(k):\n    cards = list(range(1, 31))\n    ${body}\n` });
// From 30 items, sample draws again on a repeat for up to five, and from those that are left for more.
const sample = 'return random.sample(cards, k)';

testWith('python3')('a generated case favours no way of drawing without replacement', async () => {
  const cases = [{ call: 'deal(k)', draws: [{ from: '1..30' }], generate: { count: 4, values: { k: '3..8' } } }];
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, cases, { reference: { solution: 'own' } });
  mkdirSync(join(assignment, 'own'));
  writeFileSync(join(assignment, 'own', 'main.py'), program(sample)['main.py']);
  for (const [body, status] of [
    [sample, 'passed'],
    ['return [cards.pop(random.randrange(len(cards))) for _ in range(k)]', 'passed'],
    ['got = {}\n    while len(got) < k: got[random.choice(cards)] = 1\n    return list(got)', 'passed'],
    ['random.shuffle(cards)\n    return cards[:k]', 'passed'],
    ['return random.sample(cards[1:], k)', 'failed'],
  ])
    expect(casesOf(await gradeFiles(assignment, program(body)))[0].status, body).toBe(status);
});

/** It takes three of 20 cards out, or swaps each card with any, or rolls six dice and wins at 19 in place of 20. */
const byRemainders = `#include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    int cards[20];
    void swap(int a, int b) { int card = cards[a]; cards[a] = cards[b]; cards[b] = card; }
    int main(void) {
      int how = getchar(), total = 0;
      srand(time(NULL));
      for (int at = 0; at < 20; at++) cards[at] = at;
      for (int at = 0; how == 'd' && at < 6; at++) total += 1 + rand() % 6;
      for (int at = 0; how == 'o' && at < 3; at++) swap(at, at + rand() % (20 - at));
      for (int at = 0; how == 'a' && at < 20; at++) swap(at, rand() % 20);
      if (how == 'd') puts(total >= 19 ? "won" : "lost");
      else printf("%d %d %d\\n", cards[0], cards[1], cards[2]);
    }`;

testWith('cc')('where no range is seen, a program may deal by hand, and its dice are no deal', async () => {
  const playing = (how, from, pick, shows) => ({ draws: [{ from, pick }], turns: [{ type: how }, { shows: [shows] }] });
  const cases = [
    playing('out', '0..19', [7, 7, 12, 7, 12, 3], '7 12 3'),
    playing('any', '0..19', [7, 7, 12, 7, 12, 3], '7 12 3'),
    playing('dice', '1..6', [6, 6, 6, 6, 6, 6], 'won'),
    playing('dice', '1..6', [3, 2, 5, 3, 5, 1], 'lost'),
  ];
  const result = await gradeFiles(assignmentWith({ language: 'c', main: 'main.c' }, cases), { 'main.c': byRemainders });
  expect(casesOf(result).map(({ status }) => status)).toEqual(['passed', 'passed', 'passed', 'failed']);
});
