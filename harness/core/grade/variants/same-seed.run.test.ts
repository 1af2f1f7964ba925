import { expect } from 'vitest';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';

const caught = expect.stringMatching(/^failed: roll returns \d again and again, since .* the same seed/);
const die = { call: 'roll()', outcomes: [1, 2, 3, 4, 5, 6] };

async function verdictOn(language, main, source, item = die) {
  return verdictOf(casesOf(await gradeFiles(assignmentWith({ language, main }, [item]), { [main]: source }))[0]);
}

const python = (top, body) => `import random, time\n${top}\ndef roll():\n    ${body}\n`;
const java = (field, body) => `import java.util.Random;\npublic class Main { ${field} static int roll() { ${body} } }`;
const c = (body) => `#include <stdlib.h>\n#include <time.h>\nint roll(void) { ${body} return 1 + rand() % 6; }`;
const cpp = (engine) =>
  `#include <random>\nint roll() { ${engine}; return std::uniform_int_distribution<int>(1, 6)(engine); }`;

for (const [language, main, tool, wrong, right] of [
  [
    'python',
    'main.py',
    'python3',
    [
      python('def update(): pass', 'random.seed(3); return random.randint(1, 6)'),
      python('', 'return random.Random(3).randint(1, 6)'),
      python('', 'random.seed(3)  # was time.time()\n    return random.randint(1, 6)'),
      python('seed = 3', 'random.seed(seed); return random.randint(1, 6)'),
      python('', 'face = random.randint(1, 6); random.seed(1); return face'),
    ],
    [
      python('random.seed(3)', 'return random.randint(1, 6)'),
      python('', 'random.seed(); return random.randint(1, 6)'),
      python('', 'random.seed(int(time.time()) % 1000); return random.randint(1, 6)'),
    ],
  ],
  [
    'java',
    'Main.java',
    'javac',
    [java('', 'return 1 + new Random(3).nextInt(6);')],
    [java('static Random dice = new Random(3);', 'return 1 + dice.nextInt(6);')],
  ],
  ['c', 'main.c', 'cc', [c('srand(3);')], [c('srand(time(NULL));'), c('static int done; if (!done++) srand(3);')]],
  [
    'cpp',
    'main.cpp',
    'c++',
    [cpp('std::mt19937 engine')],
    [cpp('static std::mt19937 engine(3)'), cpp('std::mt19937 engine(std::random_device{}())')],
  ],
]) {
  testWith(tool)(`in ${language}, a function fails its outcomes if it sets the same seed at every call`, async () => {
    const verdicts = await Promise.all([...wrong, ...right].map((source) => verdictOn(language, main, source)));
    expect(verdicts).toEqual([...wrong.map(() => caught), ...right.map(() => 'passed')]);
  });
}

testWith('python3')('an outcome that is rare is not taken for a seed that is set again', async () => {
  const source = python('random.seed(3)', 'return int(random.random() > 0.9999)');
  expect(await verdictOn('python', 'main.py', source, { ...die, outcomes: [0, 1] })).toBe('passed');
});

testWith('python3')('a seed that the case passes in, or has set by making an object, is no fault', async () => {
  const object = `import random
class Die:
    def __init__(self): self.source = random.Random(3)
    def roll(self): return self.source.randint(1, 6)`;
  const given = 'import random\ndef roll(seed): return random.Random(seed).randint(1, 6)';
  expect(await verdictOn('python', 'main.py', object, { ...die, call: 'die = Die()\ndie.roll()' })).toBe('passed');
  expect(await verdictOn('python', 'main.py', given, { ...die, call: 'roll(3)' })).toBe('passed');
});
