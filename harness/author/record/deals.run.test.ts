import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { stepgrade } from '../../testing/cli.js';
import { casesOf, gradeFiles, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const python = (balls: string) => `import random\nall = list(range(1, 50))\n${balls}\nprint(*got)\n`;
/** Each prints four of the numbers from 1 to 49. */
const programs = {
  sample: { 'main.py': python('got = random.sample(all, 6)[:4]') },
  shuffle: { 'main.py': python('random.shuffle(all)\ngot = [all.pop() for _ in range(4)]') },
  remainder: {
    'main.c': `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  int all[49];
  srand(time(0));
  for (int i = 0; i < 49; i++) all[i] = i + 1;
  for (int i = 0; i < 4; i++) { int j = i + rand() % (49 - i); printf(i < 3 ? "%d " : "%d\\n", all[j]); all[j] = all[i]; }
}`,
  },
  cpp: {
    'main.cpp': `#include <algorithm>
#include <cstdio>
#include <random>
int main() {
  int all[49];
  for (int i = 0; i < 49; i++) all[i] = i + 1;
  std::shuffle(all, all + 49, std::mt19937(std::random_device()()));
  printf("%d %d %d %d\\n", all[0], all[1], all[2], all[3]);
}`,
  },
  java: {
    'Main.java': `import java.util.*;
public class Main { public static void main(String[] args) {
  List<String> all = new ArrayList<>();
  for (int i = 1; i <= 49; i++) all.add("" + i);
  Collections.shuffle(all);
  System.out.println(all.get(48) + " " + all.get(47) + " " + all.get(46) + " " + all.get(45));
} }`,
  },
};
const again = 'got = []\nwhile len(got) < 4:\n  n = random.randint(1, 49)\n  if n not in got: got.append(n)';
const forms = { python: 'main.py', c: 'main.c', cpp: 'main.cpp', java: 'Main.java' };

/** Records one case, whose one pool must pick what the solution printed, and the first of that twice. */
async function recorded(solution: Record<string, string>, flags: string[] = []): Promise<string> {
  const cwd = scratch({
    'assignment.yaml': JSON.stringify({
      format: 1,
      title: 'T',
      programs: Object.entries(forms).map(([language, main]) => ({ language, main })),
      reference: { solution: 'solution' },
    }),
    ...Object.fromEntries(Object.entries(solution).map(([name, text]) => [`solution/${name}`, text])),
  });
  expect((await stepgrade(['record', '.', '--name', 'four', ...flags], { cwd })).stderr).toContain('Saved');
  const [{ draws, transcript }] = parse(readFileSync(join(cwd, '01-a.yaml'), 'utf8')).cases;
  expect(draws.map(({ from }) => from)).toEqual(['1..49']);
  expect(draws[0].pick[1]).toBe(draws[0].pick[0]);
  expect(`${draws[0].pick.slice(1, 5).join(' ')}\n`).toBe(transcript);
  return cwd;
}

testWith(
  'python3',
  'cc',
  'c++',
  'javac',
)('a recorded shuffle is one pool, which each language passes', async () => {
  const folder = await recorded(programs.shuffle);
  for (const files of [programs.remainder, programs.cpp, programs.java])
    expect(casesOf(await gradeFiles(folder, files)).map(verdictOf)).toEqual(['passed']);
});

testWith('python3', 'cc')('a sample is recorded as one pool, and so are remainders of rand()', async () => {
  const folder = await recorded(programs.sample);
  const verdictFor = async (balls) => casesOf(await gradeFiles(folder, { 'main.py': python(balls) }))[0].status;
  expect(await verdictFor('got = [random.randint(1, 49) for _ in range(4)]')).toBe('failed');
  expect(await verdictFor(again)).toBe('passed');
  await recorded(programs.remainder, ['--draws', '1..49']);
});

testWith('python3')(
  'a repeat is offered where the solution draws again, and not where it takes what comes',
  async () => {
    const picksOf = async (balls) => {
      const cwd = scratch({
        'assignment.yaml':
          'format: 1\ntitle: T\nprograms: [{language: python, main: main.py}]\nreference: {solution: main.py}',
        'a.yaml': 'format: 1\nstep: A\ntitle: T\npoints: 1\ncases: [{name: four balls}]',
        'main.py': python(balls),
      });
      await stepgrade(['record', '.'], { cwd });
      const { pick } = parse(readFileSync(join(cwd, 'a.yaml'), 'utf8')).cases[0].draws[0];
      return [pick.length, pick[0] === pick[1]];
    };
    expect(await picksOf(again)).toEqual([5, true]);
    expect(await picksOf('got = [random.randint(1, 49) for _ in range(4)]')).toEqual([4, false]);
  },
);

testWith('python3')('written picks are what a sample gives when the case is filled in', async () => {
  const cwd = scratch({
    'assignment.yaml':
      'format: 1\ntitle: T\nprograms: [{language: python, main: main.py}]\nreference: {solution: main.py}',
    'a.yaml': `format: 1\nstep: A\ntitle: T\npoints: 1\ncases: [{name: a, draws: [{from: 1..49, pick: [5, 49, 30, 1, 40, 33]}]}]`,
    ...programs.sample,
  });
  await stepgrade(['record', '.'], { cwd });
  expect(parse(readFileSync(join(cwd, 'a.yaml'), 'utf8')).cases[0].transcript).toBe('5 49 30 1\n');
});
