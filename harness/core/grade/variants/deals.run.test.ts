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
