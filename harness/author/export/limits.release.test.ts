/**
 * Gradescope's default container has 768 MB and half a CPU. A test cannot count on
 * making a control group, so the memory is measured and not enforced, and the core is shared with a busy process.
 */
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { descendantsOf, usageOf } from '../../host/sandbox/processes.js';
import { autograder } from '../../testing/gradescope.js';
import { assignmentWith } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

const containerMiB = 768e6 / 2 ** 20;

/** Each takes memory without end for the name "all", and else greets. */
const hungry = {
  python: {
    'greet.py': `name = input("Name: ")
kept = []
while name == "all": kept.append(name * 2000)
print("Hi", name)`,
  },
  javascript: {
    'greet.js': `const name = require('readline-sync').question('Name: ');
for (const kept = []; name === 'all'; ) kept.push(new Array(10000).fill(1.5));
console.log('Hi', name);`,
  },
  c: {
    'greet.c': `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char name[9], *volatile kept;
int main(void) {
  printf("Name: ");
  scanf("%8s", name);
  while (!strcmp(name, "all")) memset(kept = malloc(65536), 1, 65536);
  printf("Hi %s\\n", name);
}`,
  },
  java: {
    'Greet.java': `import java.util.*;
public class Greet {
  public static void main(String[] args) {
    System.out.print("Name: ");
    String name = new Scanner(System.in).nextLine();
    for (var kept = new ArrayList<int[]>(); name.equals("all"); ) kept.add(new int[10000]);
    System.out.println("Hi " + name);
  }
}`,
  },
};

/** Runs the autograder on half a core. Gives the most memory that its processes held together. */
async function peakOnHalfACore(root) {
  const [, core] = /^Cpus_allowed_list:\s+(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'));
  const onCore = (...command) => execa('taskset', ['--cpu-list', core, ...command], { cwd: root, reject: false });
  const [rival, run] = [onCore('sh', '-c', 'while :; do :; done'), onCore('./run_autograder')];
  onTestFinished(() => void rival.kill());
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, usageOf(descendantsOf(run.pid).map((id) => `/proc/${id}`)).memoryMiB);
  }, 10);
  await run;
  clearInterval(sampler);
  rival.kill();
  return Math.round(peak);
}

for (const [language, files] of Object.entries(hungry)) {
  const tools = { python: ['python3'], c: ['cc'], java: ['javac'] }[language] ?? [];
  testWith(
    'unzip',
    'taskset',
    ...tools,
  )(`a runaway in ${language} fits Gradescope's default container`, async () => {
    const cases = ['all', 'Ada', 'all'].map((name) => ({ transcript: `Name: <<${name}>>\nHi ${name}\n` }));
    const { root, handIn, results } = await autograder(
      assignmentWith({ language, main: Object.keys(files)[0] }, cases),
    );
    handIn(files);
    const peak = await peakOnHalfACore(root);
    console.log(`${language}: ${peak} MiB at most, ${results().execution_time} s`);
    expect(results()).toMatchObject({ score: 1, output: expect.stringMatching(/memory/i) });
    // The runaway was seen.
    expect(peak).toBeGreaterThan(400);
    expect(peak).toBeLessThan(containerMiB);
  });
}
