import { relative } from 'node:path';
import { findInClass } from '../../author/suggest/class/findings.js';
import { classReport } from '../../author/suggest/class/report.js';
import { refuseStale, regradeCommand } from '../../author/suggest/class/students.js';
import { defaultSeed } from '../../core/generate/examples.js';
import { typedWord } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { typedPath } from '../../host/system/typed-path.js';
import { gradeOptions } from '../options.js';
import { onStage, type SuggestFlags, sameSearch } from './suggest.js';

export async function runSuggestClass(folder: string, flags: SuggestFlags & { class: string }): Promise<void> {
  const { seed = defaultSeed, inputs, accept: accepted = [] } = flags;
  const graded = await GradedClass.open(flags.class);
  const options = { ...gradeOptions(flags, 'required'), seed: graded.facts.seed };
  const assignment = await loadAssignment(folder, options);
  refuseStale(graded, assignment, folder);
  const { view, write } = await findInClass(assignment, graded, options, { seed, inputs, accepted, onStage });
  const chosen = view.differences.flatMap(({ standing }, index) => (standing === 'like' ? index : []));
  const written = flags.write ? (await write(chosen)).map((file) => relative('.', file)) : undefined;
  const accepting = accepted.length > 0 ? ` --accept ${typedWord(accepted.join(','))}` : '';
  const commands = {
    write: `${sameSearch(folder, flags)} --class ${typedPath(flags.class)}${accepting} --write`,
    regrade: regradeCommand(folder, flags.class),
  };
  process.stdout.write(
    flags.format === 'json'
      ? `${JSON.stringify({ format: 1, assignment: assignment.name, seed, inputs, written: written ?? [], ...view }, null, 2)}\n`
      : classReport(view, commands, written),
  );
}
