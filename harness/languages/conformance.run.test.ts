import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { packageFile } from '../host/system/package.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';

/** .ci/run names further Pythons here. */
const pythons = process.env.STEPGRADE_TEST_PYTHONS?.split(':') ?? [];
const probes = [
  { language: 'python', main: 'probe.py', tools: ['python3'], idioms: 9 },
  { language: 'python', main: 'probe.py', tools: ['python3'], idioms: 9, options: { fork: false } },
  ...pythons.flatMap((python) =>
    [true, false].map((fork) => ({
      language: 'python',
      main: 'probe.py',
      tools: [python],
      idioms: 9,
      options: { python, fork },
    })),
  ),
  { language: 'javascript', main: 'probe.js', tools: [], idioms: 3 },
  { language: 'javascript', main: 'probe.mjs', tools: [], idioms: 1 },
  { language: 'c', main: 'probe.c', tools: ['cc'], idioms: 3 },
  { language: 'cpp', main: 'probe.cpp', tools: ['cc', 'c++'], idioms: 1 },
  { language: 'java', main: 'Probe.java', tools: ['javac'], idioms: 5 },
  { language: 'command', main: 'probe.sh', run: 'sh probe.sh', tools: ['sh'], idioms: 0 },
];

describe.each(['required', 'off'])('with the sandbox %s', (sandbox) => {
  for (const { tools, idioms, options, ...program } of probes) {
    testWith(...tools, ...(sandbox === 'off' ? [] : ['bwrap']))(
      `${program.main} ${JSON.stringify(options ?? {})} conforms`,
      async () => {
        const rolls = Array.from({ length: idioms }, () => [6, 1, 4]).flat();
        const passing = [
          { args: ['prompts'], transcript: 'Name? <<Zoë>>\nAge? <<7>>\nZoë is 7 🎲\n', exit: 0 },
          { args: ['silent'], transcript: '<<a>>\n<<b>>\nab\n' },
          { args: ['prompts'], transcript: 'Name? <<x>>\nAge? ', ending: 'waits' },
          { args: ['exit'], exit: 3 },
          { args: ['stderr'], transcript: 'done\n' },
          { args: ['raw'], transcript: 'Raw? <<round the hook>>\nround the hook\n' },
          // With no hook, neither draws nor sleeps can be reached.
          ...(idioms
            ? [
                { args: ['draws'], draws: [{ from: '1..6', pick: rolls }], transcript: `${rolls.join(' ')}\n` },
                { args: ['sleep'], transcript: 'done\n' },
              ]
            : []),
        ];
        const failing = [
          [{ args: ['crash'] }, /The program crashed/],
          [{ args: ['loop'] }, /loop that never ends/],
          [{ args: ['flood'] }, /printed far more/],
          [{ args: ['exit'], transcript: '<<unused>>\n' }, /1 line of input went unused/],
          [{ args: ['silent'], transcript: '<<a>>\n' }, /waits for another line/],
          [{ args: ['stderr'], transcript: 'noise\ndone\n' }, /lacks the line "noise"/],
        ];
        const source = readFileSync(packageFile('fixtures', 'conformance', program.main), 'utf8');
        const assignment = assignmentWith(program, [...failing.map(([item]) => item), ...passing], {
          limits: { cpuSeconds: 0.5, outputKiB: 16 },
        });
        const cases = casesOf(await gradeFiles(assignment, { [program.main]: source }, { ...options, sandbox }));

        expect(cases.map(verdictOf)).toEqual([
          ...failing.map(([, says]) => expect.stringMatching(says)),
          ...passing.map(() => 'passed'),
        ]);
        expect(cases[5].evidence.stderr).toBe('noise');
        const line = source.split('\n').findIndex((text) => text.endsWith(' crashes')) + 1;
        expect(cases[0].location?.line).toBe(line || undefined);
      },
    );
  }
});
