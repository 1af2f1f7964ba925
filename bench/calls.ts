import { join } from 'node:path';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { type Bench, commandOf } from './bench.js';
import { sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

const [few, many] = [10, 410];
const source = `#include <stdio.h>
int twice(int n) { return 2 * n; }
int main(void) {
    int n;
    if (scanf("%d", &n) == 1) printf("%d\\n", twice(n));
}
`;

/** What one more case adds to a check, so that compiling is left out: a call of a C function, against a whole run. */
export async function benchCalls({ scratch, builds, rounds = 21 }: Bench): Promise<Figure[]> {
  const checkOf = (title: string, count: number, caseOf: (n: number) => object): (() => Promise<number>) => {
    const folder = join(scratch, `${title}-${count}`);
    const cases = Array.from({ length: count }, (_, n) => ({ name: `case ${n}`, ...caseOf(n) }));
    const head = { format: 1, title, programs: [{ language: 'c', main: 'twice.c' }] };
    writeFolder(folder, [
      textFile('assignment.yaml', JSON.stringify(head)),
      textFile('a.yaml', JSON.stringify({ format: 1, step: 'A', title, points: count, cases })),
      textFile('work/twice.c', source),
    ]);
    const command = [...commandOf(builds[0]), 'check', folder, join(folder, 'work')];
    return async () => (await timed(command, { env: { XDG_CACHE_HOME: join(scratch, 'cache') } })).ms;
  };
  const msOfACase = (title: string, caseOf: (n: number) => object): (() => Promise<number>) => {
    const [long, short] = [checkOf(title, many, caseOf), checkOf(title, few, caseOf)];
    return async () => ((await long()) - (await short())) / (many - few);
  };
  const kinds = [
    msOfACase('calls', (n) => ({ call: `twice(${n})`, returns: 2 * n })),
    msOfACase('runs', (n) => ({ transcript: `<<${n}>>\n${2 * n}\n` })),
  ];
  for (const measure of kinds) await measure();
  const [calls = [], runs] = await sideBySide(rounds, kinds);
  return [
    { name: 'c: ms a call case', values: calls },
    { name: 'c: a call case, times a whole run', values: ratios(calls, runs), goal: 'at most 1' },
  ];
}
