import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { textFile } from '../harness/core/model/file.js';
import { toYaml } from '../harness/core/spec/write.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { packageFile } from '../harness/host/system/package.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, sideBySide, timed } from './measure.js';
import type { Figure } from './table.js';

const programs = [
  { title: 'Python', language: 'python', main: 'shop.py' },
  { title: 'JavaScript', language: 'javascript', main: 'shop.js' },
];
const played = ['add apple 3 add cheese 2 show pay 5', 'add milk 4 list add fish pay 2'];

/** `suggest` for a dialogue of 100 lines, from two played runs. Each input of a dialogue needs a process of its own. */
export async function benchSuggest({ scratch, python, builds, rounds = 1 }: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { title, language, main } of programs) {
    const lab = join(scratch, `suggest-${language}`);
    const cases = played.map((lines, index) => ({ name: `run ${index + 1}`, inputs: lines.split(' ') }));
    const head = { format: 1, title: 'Shop', programs: [{ language, main }], reference: { solution: 'solution' } };
    writeFolder(lab, [
      textFile('assignment.yaml', toYaml(head)),
      textFile('1.yaml', toYaml({ format: 1, step: 'A', title: 'Shop', points: 10, cases })),
      textFile(`solution/${main}`, readFileSync(packageFile('bench', 'programs', main), 'utf8')),
    ]);
    const command = (...words: string[]): string[] => [...commandOf(builds[0]), ...words, '--python', python];
    await timed(command('record', lab));
    const [samples = []] = await sideBySide(rounds, [() => timed(command('suggest', lab, '--format', 'json'))]);
    const shares = samples.map(({ stdout }) => {
      const { mutants, survivors, edges } = JSON.parse(stdout) as {
        mutants: number;
        survivors: [];
        edges: { catches: number }[];
      };
      return 1 - (survivors.length + edges.reduce((sum, { catches }) => sum + catches, 0)) / mutants;
    });
    figures.push(
      { name: `suggest, ${title}: s`, values: msOf(samples).map((ms) => ms / 1000), goal: 'at most 60' },
      { name: `suggest, ${title}: share of all mutants caught`, values: shares },
    );
  }
  return figures;
}
