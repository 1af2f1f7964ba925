import { join } from 'node:path';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, type Sample, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

const count = 40;
const source = `#include <stdio.h>
int twice(int n) { return 2 * n; }
int main(void) {
    int n;
    if (scanf("%d", &n) == 1) printf("%d\\n", twice(n));
}
`;

/** A check of cases that call a C function, against one of as many cases that run the program. Both compile it. */
export async function benchCalls({ scratch, builds, rounds = 7 }: Bench): Promise<Figure[]> {
  const checkOf = (name: string, caseOf: (n: number) => object): (() => Promise<Sample>) => {
    const folder = join(scratch, name);
    const cases = Array.from({ length: count }, (_, n) => ({ name: `case ${n}`, ...caseOf(n) }));
    const head = { format: 1, title: name, programs: [{ language: 'c', main: 'twice.c' }] };
    writeFolder(folder, [
      textFile('assignment.yaml', JSON.stringify(head)),
      textFile('a.yaml', JSON.stringify({ format: 1, step: 'A', title: name, points: count, cases })),
      textFile('work/twice.c', source),
    ]);
    const command = [...commandOf(builds[0]), 'check', folder, join(folder, 'work')];
    return () => timed(command, { env: { XDG_CACHE_HOME: join(scratch, 'cache') } });
  };
  const checks = [
    checkOf('calls', (n) => ({ call: `twice(${n})`, returns: 2 * n })),
    checkOf('runs', (n) => ({ transcript: `<<${n}>>\n${2 * n}\n` })),
  ];
  for (const check of checks) await check();
  const [calls, runs] = await sideBySide(rounds, checks);
  return [
    { name: `c: ms to check ${count} calls`, values: msOf(calls) },
    { name: `c: times a check of ${count} whole runs`, values: ratios(msOf(calls), msOf(runs)) },
  ];
}
