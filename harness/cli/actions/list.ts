import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { programNames } from '../../core/model/assignment.js';
import { listOf, plural } from '../../core/support/text.js';
import { bundledAssignments, loadAssignment } from '../../host/files/load-assignment.js';
import type { GradeOptions } from '../../host/grading/options.js';
import { languageOf } from '../../languages/index.js';

export async function listing(name: string | undefined, options: GradeOptions = {}): Promise<string> {
  if (name === undefined) {
    const all = await Promise.all(bundledAssignments().map((each) => loadAssignment(each)));
    const lines = all.map(
      ({ name: id, title, programs }) =>
        `${id.padEnd(16)}${title.padEnd(20)}${listOf(
          programs.map(({ language }) => languageOf(language).title),
          'or',
        )}`,
    );
    return [...lines, '', '"stepgrade list NAME" shows the handout, the starter and the cases.', ''].join('\n');
  }
  const { title, folder, starter, provided, programs, steps } = await loadAssignment(name, options);
  const handout = join(folder, 'handout.md');
  return [
    title,
    ...programNames(programs).map(
      (program) =>
        `Hand in: ${listOf(
          programs.filter((form) => form.name === program).map(({ main, files }) => [main, ...files].join(' + ')),
          'or',
        )}`,
    ),
    ...(existsSync(handout) ? [`Handout: ${handout}`] : []),
    ...(starter ? [`Starter: ${starter}`] : []),
    ...(provided ? [`Provided: ${provided}`] : []),
    ...steps.flatMap((step) => [
      '',
      `${step.id}: ${step.title} (${plural(step.points, 'point')}${step.rubric ? ', marked by hand' : ''})`,
      ...step.cases.map((item) => `  ${item.name}${item.hidden ? ' (hidden)' : ''}`),
    ]),
    '',
  ].join('\n');
}
