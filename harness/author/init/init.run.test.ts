import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

async function made(files, solution = Object.keys(files)[0]) {
  const cwd = scratch(files);
  const { stdout } = await stepgrade(['init', 'lab', '--solution', solution], { cwd });
  const read = (name) => parse(readFileSync(join(cwd, 'lab', name), 'utf8'));
  const steps = readdirSync(join(cwd, 'lab')).filter((name) => /^\d/.test(name));
  const cases = Object.fromEntries(steps.map(read).map((step) => [step.title, step.cases]));
  return { cwd, stdout, read, cases };
}

const guess = `import random

def compare(guess, secret):
    """
    >>> compare(1, 2)
    'Higher.'
    >>> print(compare(2, 2))
    Right!
    >>> compare(3, 2)
    'Higher.'
    >>> compare('a', 2)
    Traceback (most recent call last):
      ...
    TypeError: no
    >>> [compare(n, 1) for n in
    ...     range(1)]
    ['Higher.']
    """
    return 'Higher.' if guess < secret else 'Lower.' if guess > secret else 'Right!'

class Pile:
    """
    >>> p = Pile()
    >>> other = 3
    >>> p.add(2)
    >>> p
    Pile([2])"""
    def __init__(self): self.items = []
    def add(self, item): self.items.append(item)
    def __repr__(self): return f'Pile({self.items})'

if __name__ == '__main__':
    secret = random.randint(1, 100)
    print('Guess my number. ')
    while (answer := compare(int(input('Guess: ')), secret)) != 'Right!':
        print(answer)
    print(answer)
`;
const handout = `# Guess
\`compare(9, 4)\` returns \`'Lower.'\`, and \`compare(a, b)\` is never None.

## Sample runs
\`\`\`
Guess my number.
Guess: 50
Lower.
Guess: 37
Right!
\`\`\`

\`\`\`console
$ python3 guess.py
Guess my number.
Your guess: 50
\`\`\`

## Hints
\`\`\`
while not done: ask
\`\`\`
`;

testWith('python3')('init makes cases of the doctests and the handout, and reports what disagrees', async () => {
  const saved = `\ufeff${handout.replaceAll('\n', '\r\n')}`;
  const { cwd, stdout, read, cases } = await made({ 'guess.py': guess, 'Handout.md': saved });
  expect(cases).toEqual({
    compare: [
      { name: 'compare(9, 4)', call: 'compare(9, 4)', returns: 'Lower.' },
      { name: 'compare(1, 2)', call: 'compare(1, 2)', returns: 'Higher.' },
      { name: 'compare(2, 2)', call: 'compare(2, 2)', returns: 'Right!' },
      { name: "compare('a', 2)", call: "compare('a', 2)", raises: 'TypeError' },
      { name: expect.any(String), code: '[compare(n, 1) for n in\n    range(1)]', returns: ['Higher.'] },
    ],
    Pile: [{ name: 'p', call: 'p = Pile()\np.add(2)\nrepr(p)\n', returns: 'Pile([2])' }],
    'The whole program': [
      {
        name: 'sample run 1',
        draws: [{ from: '1..100', pick: [37] }],
        transcript: 'Guess my number.{space}\nGuess: <<50>>\nLower.\nGuess: <<37>>\nRight!\n',
      },
    ],
  });
  expect(stdout.match(/^ {2}\S+:\d+: .*/gm)).toEqual([
    `  guess.py:9: compare(3, 2) is said to give 'Higher.', but the solution gives 'Lower.'.`,
    '  handout.md:16: The sample run has "Your guess: 50", but the solution prints "Guess:". If that is a matter of chance, play the run with "record --draws".',
  ]);
  expect(read('assignment.yaml')).toMatchObject({ starter: 'starter', defaults: { ignore: ['trailing-space'] } });
  expect(readFileSync(join(cwd, 'lab/handout.md'), 'utf8')).toBe(saved);
  expect((await stepgrade(['verify', 'lab'], { cwd })).stdout).toContain('passes 7 of 7');
});

test('a sample that was pasted from a page is read as it looks', async () => {
  const { cases } = await made({
    'a.js': "console.log('Un café');",
    'handout.md': 'Sample:\n\n    Un\u00a0cafe\u0301\n',
  });
  expect(cases).toEqual({ 'The whole program': [{ name: 'sample run 1', transcript: 'Un café\n' }] });
});

test('a sample may be an input with its output', async () => {
  const { cwd, cases } = await made(
    {
      'sol/sum.js': `const numbers = require('fs').readFileSync(0, 'utf8').split(/\\s+/).filter(Boolean);
console.log(process.argv[2] ?? numbers.reduce((sum, n) => sum + Number(n), 0));`,
      'sol/handout.md': '### Sample Input 1\n\n    1 2\n    3\n\n**Sample Output 1:**\n\n    6\n',
    },
    'sol',
  );
  expect(cases).toEqual({ 'The whole program': [{ name: 'sample run 1', stdin: '1 2\n3\n', transcript: '6\n' }] });
  expect(existsSync(join(cwd, 'lab/solution/handout.md'))).toBe(false);
  expect((await stepgrade(['verify', 'lab'], { cwd })).stdout).toContain('A program that prints fixed text');
});
