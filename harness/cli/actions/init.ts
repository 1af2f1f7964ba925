import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Hints } from '../../author/discover.js';
import { type Filled, fill } from '../../author/init/fill.js';
import { claimFolder, copyAssignment, wrapSolution } from '../../author/init/folder.js';
import { handoutName } from '../../author/init/handout.js';
import { doesNothingAlone, openingName } from '../../author/init/program-step.js';
import type { Step } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { inert, listOf, oneLine, plural } from '../../core/support/text.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { runOptions } from '../../host/grading/options.js';
import { typedPath } from '../../host/system/typed-path.js';
import { languageOf } from '../../languages/index.js';
import { gradeOptions, type RunFlags } from '../options.js';

interface Flags extends RunFlags, Hints {
  solution?: string;
  handout?: string;
  from?: string;
}

export async function runInit(folder: string, flags: Flags): Promise<void> {
  claimFolder(folder);
  const name = typedPath(folder);
  if (flags.from) {
    await copyAssignment(flags.from, folder);
    process.stdout.write(
      `Made ${folder}, a copy of ${flags.from}. Edit its YAML files, and then:\n  stepgrade verify ${name}\n`,
    );
    return;
  }
  if (!flags.solution)
    throw new UsageError('Give --solution PATH to build on your own program, or --from NAME to copy an assignment.');
  const existed = existsSync(folder);
  try {
    const options = await runOptions(gradeOptions(flags, 'auto'), []);
    const { program, provided } = await wrapSolution(flags.solution, folder, flags, options);
    const filled = await fill(folder, options);
    const lines = [
      `Made ${folder}, for ${program.main} in ${languageOf(program.language).title}, ${await summary(folder, filled, provided)}`,
      'Record more, and then let stepgrade find the cases that are missing:',
      `  stepgrade record ${name} --name ${filled.whyNoProgram === doesNothingAlone ? '"an example" --call "FUNCTION(1, 2)"' : '"a whole run"'}`,
      `  stepgrade suggest ${name} --write`,
    ];
    process.stdout.write(`${lines.join('\n')}\n`);
  } catch (error) {
    for (const path of existed ? readdirSync(folder).map((file) => join(folder, file)) : [folder])
      rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

async function summary(
  folder: string,
  { remarks, warnings, whyNoProgram }: Filled,
  provided: string[],
): Promise<string> {
  const { steps, starter } = await loadDraft(folder);
  const count = steps.flatMap(({ cases }) => cases).length;
  const data = provided.length > 5 ? [...provided.slice(0, 4), `${provided.length - 4} more files`] : provided;
  const described = ({ cases }: Step): string =>
    cases[0]?.name === openingName ? 'only how it begins' : plural(cases.length, 'case');
  const lines = [
    count > 0 ? `with ${plural(count, 'case')}.` : 'with no case yet.',
    ...steps.map((step) => `  Step ${step.id}, ${oneLine(step.title)}: ${described(step)}`),
    count === 0 && whyNoProgram,
    existsSync(join(folder, handoutName)) && `The handout is ${join(folder, handoutName)}.`,
    starter && `${join(folder, 'starter')} is your solution without its bodies. Read it before you hand it out.`,
    data.length > 0 && `Every submission is given ${inert(listOf(data))}, from ${join(folder, 'provided')}.`,
    remarks.length > 0 &&
      `\n${plural(remarks.length, 'example')} did not become ${remarks.length > 1 ? 'cases' : 'a case'}:`,
    ...remarks.map(({ file, line, text }) => `  ${oneLine(file)}:${line}: ${text}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}
