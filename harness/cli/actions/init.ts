import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addCase } from '../../author/add-case.js';
import { claimFolder, copyAssignment, type Hints, wrapSolution } from '../../author/init.js';
import { anyRange } from '../../author/observe.js';
import { UsageError } from '../../core/support/errors.js';
import { seeded } from '../../core/support/random.js';
import { inert, shellQuote } from '../../core/support/text.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { openReference } from '../../host/grading/open-reference.js';
import { runOptions } from '../../host/grading/options.js';
import { languageOf } from '../../languages/index.js';
import { gradeOptions, type RunFlags } from '../options.js';

interface Flags extends RunFlags, Hints {
  solution?: string;
  from?: string;
}

export async function runInit(folder: string, flags: Flags): Promise<void> {
  claimFolder(folder);
  const name = shellQuote(folder);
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
    const { language, main } = await wrapSolution(flags.solution, folder, flags);
    const cases = await recordOpening(folder, flags);
    process.stdout.write(`Made ${folder}, for ${main} in ${languageOf(language).title}, ${cases}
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
async function recordOpening(folder: string, flags: Flags): Promise<string> {
  const assignment = await loadDraft(folder);
  const oracle = await openReference(assignment, await runOptions(gradeOptions(flags, 'auto'), []));
  const wanted = { step: 'A', name: 'the program begins', args: [], pool: anyRange, random: seeded('init') };
  try {
    await addCase(assignment, oracle, wanted, (job) => oracle.runner.run(job, () => undefined));
    return 'with one case: how the program begins.';
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return `with no case yet.\n${inert(error.message)}\nIf it needs arguments or files, give them under "defaults" in assignment.yaml.`;
  } finally {
    await oracle.runner.close();
  }
}
