import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Grader } from '../../core/grade/grader.js';
import { shareOf } from '../../core/grade/score.js';
import { sourcesOf } from '../../core/grade/sources.js';
import type { Case, Step } from '../../core/model/assignment.js';
import { type FileEntry, sameBytes, textFile, under } from '../../core/model/file.js';
import { runData, toYaml } from '../../core/spec/write.js';
import { UsageError } from '../../core/support/errors.js';
import { starterOf } from '../../host/files/assignment-folders.js';
import { asset } from '../../host/system/package.js';
import { runtimeFiles } from './runtime.js';

/**
 * What students need in order to check themselves. The specs are written anew from the loaded
 * cases, so that no comment, anchor or stray file can give a hidden case or the solution away.
 */
export async function studentBundle(grader: Grader): Promise<FileEntry[]> {
  const { name, title, folder, programs, limits, steps, reference } = grader.assignment;
  const starter = starterOf(grader.assignment);
  const solution = reference && (await grader.referenceOf().open()).solution;
  const entry =
    solution && sourcesOf(solution).find(({ path }) => path === solution.program.main && !/^makefile$/i.test(path));
  const leak = starter.find(({ data }) => entry && sameBytes(entry.data, data));
  if (leak)
    throw new UsageError(
      `The starter holds the solution, as ${leak.path}. Take it out before you hand the starter to students.`,
    );

  const open = steps.filter((step) => step.cases.some(({ hidden }) => !hidden));
  if (open.length === 0) throw new UsageError('Every case is hidden, so students would have nothing to check.');
  const specs = await Promise.all(
    open.map(async (step, index) => textFile(`${index + 1}.yaml`, toYaml(await stepData(step, grader)))),
  );
  const head = { format: 1, title, programs, limits, starter: starter.length > 0 ? 'starter' : undefined };
  const handout = join(folder, 'handout.md');
  const fill = (text: string): string =>
    text.replace('{title}', () => title).replace('{main}', () => programs[0]?.main ?? '');
  return [
    ...starter,
    ...(existsSync(handout) ? [{ path: 'handout.md', data: readFileSync(handout) }] : []),
    textFile('CHECKING.md', fill(asset('author/export', 'CHECKING.md'))),
    textFile('check.mjs', asset('author/export', 'check.mjs')),
    ...under('.stepgrade', runtimeFiles(grader.assignment)),
    ...under(`.stepgrade/specs/${name}`, [
      textFile('assignment.yaml', toYaml(head)),
      ...specs,
      ...under('starter', starter),
    ]),
  ];
}

async function stepData(step: Step, grader: Grader): Promise<object> {
  const { id, title, cases } = step;
  const open = cases.filter(({ hidden }) => !hidden);
  return {
    format: 1,
    step: id,
    title,
    points: shareOf(step, open),
    cases: await Promise.all(open.map((item) => caseData(item, grader))),
  };
}

/** Generated cases are written out, as there will be no reference to ask. */
async function caseData(item: Case, grader: Grader): Promise<object> {
  const { name, hint } = item;
  if ('rule' in item) return { name, hint, rule: item.rule };
  if ('tests' in item) return { name, hint };
  const runs = item.generate
    ? (await grader.referenceOf().examplesOf(item, item.generate)).examples.map(({ script }) => script)
    : item.scripts;
  const data = runs.map(runData);
  return { name, hint, ...(data.length > 1 ? { runs: data } : data[0]) };
}
