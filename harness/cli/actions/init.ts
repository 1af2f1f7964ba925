import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Hints } from '../../author/discover.js';
import { claimFolder, copyAssignment, wrapSolution } from '../../author/init.js';
import { addCase } from '../../author/record/add-case.js';
import type { OpenSolution } from '../../author/record/observe.js';
import { traitsOf } from '../../core/model/finding.js';
import { isFault, type Recording } from '../../core/model/recording.js';
import { UsageError } from '../../core/support/errors.js';
import { seeded } from '../../core/support/random.js';
import { inert, listOf } from '../../core/support/text.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import type { RunOptions } from '../../host/grading/open-program.js';
import { openReference } from '../../host/grading/open-reference.js';
import { runOptions } from '../../host/grading/options.js';
import { typedPath } from '../../host/system/typed-path.js';
import { languageOf } from '../../languages/index.js';
import { gradeOptions, type RunFlags } from '../options.js';

interface Flags extends RunFlags, Hints {
  solution?: string;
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
    const cases = await recordOpening(folder, options);
    const shown = provided.length > 5 ? [...provided.slice(0, 4), `${provided.length - 4} more files`] : provided;
    const data =
      provided.length > 0
        ? `\nEvery submission is given ${inert(listOf(shown))}, from ${join(folder, 'provided')}.`
        : '';
    process.stdout.write(`Made ${folder}, for ${program.main} in ${languageOf(program.language).title}, ${cases}${data}
Play your solution to record more, and then see what the cases would miss:
  stepgrade record ${name} --name "a whole game"
  stepgrade audit ${name}\n`);
  } catch (error) {
    for (const path of existed ? readdirSync(folder).map((file) => join(folder, file)) : [folder])
      rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

/** Says how it went. A solution that needs arguments or files cannot begin without them. */
async function recordOpening(folder: string, options: RunOptions): Promise<string> {
  const assignment = await loadDraft(folder);
  const open: OpenSolution = (program, jobs) => openReference(assignment, options, program, jobs);
  const wanted = { name: 'the program begins', calls: [], args: [], random: seeded('init') };
  let advice = '';
  try {
    const { warnings } = await addCase(assignment, open, wanted, async (runner, job) => {
      const recording = await runner.run(job, () => undefined);
      const why = whyNoOpening(recording);
      if (why) throw new UsageError(why);
      advice =
        isFault(recording.ending) && traitsOf(recording.ending).invalid
          ? `Mend ${join(folder, 'solution')}, or "programs" in assignment.yaml.`
          : 'If it needs arguments, give them under "defaults" in assignment.yaml. Files that it needs go in a "provided" folder.';
      return { dialogue: recording };
    });
    return ['with one case: how the program begins.', ...warnings.map((warning) => `Warning: ${warning}`)].join('\n');
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return ['with no case yet.', inert(error.message), advice].filter(Boolean).join('\n');
  }
}

/** A case that any program passes would give its points away. */
function whyNoOpening({ turns, ending, files }: Recording): string | undefined {
  if (turns[0]?.printed || Object.keys(files).length > 0) return undefined;
  if (ending.kind === 'waiting') return 'It reads before it prints anything, so there is no beginning to check.';
  const doesNothing = ending.kind === 'missing' || (ending.kind === 'exited' && ending.status === 0);
  return doesNothing ? 'Started by itself, it does nothing. To record a function, give "record" a --call.' : undefined;
}
