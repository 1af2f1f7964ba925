/** Runs the solution's mutants, with as few builds as its language allows. */
import { bodyAround, openTrials, type Trials } from '../../core/diagnose/small-edit/trials.js';
import { buildOrder } from '../../core/grade/abilities.js';
import type { Grader } from '../../core/grade/grader.js';
import type { EditTrials } from '../../core/model/language.js';
import type { Ending, Runner } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { groupBy } from '../../core/support/lists.js';
import type { Mutant } from '../audit/audit.js';
import type { Subject } from './subject.js';

/** Java allows a method only 64 KiB, and each edit has a copy of its function's body. */
const mostCopiedText = 120_000;

export class MutantRunners {
  private readonly shared = new Map<Mutant, Trials>();
  private readonly builds: Trials[] = [];
  private readonly rules: EditTrials;

  constructor(
    private readonly grader: Grader,
    private readonly subject: Subject,
    mutants: Mutant[],
  ) {
    const cpuMs = subject.watched.trial?.cpuMs ?? grader.assignment.limits.cpuSeconds * 1000;
    this.rules = {
      tries: 0,
      by: 'build',
      ...subject.language?.editTrials,
      ...(subject.language?.editTrials?.manyBy && { by: subject.language.editTrials.manyBy }),
      cpuMs,
    };
    if (typeof this.rules.by === 'string') return;
    const builds: Mutant[][] = [];
    // Without a return, Java may refuse the whole function, and not say which copy is at fault.
    for (const alike of groupBy(mutants, dropsReturn).values()) {
      let size = mostCopiedText;
      for (const mutant of alike) {
        const body = bodyAround(mutant, this.fileOf(mutant));
        if (!body?.text.startsWith('{')) continue;
        size += body.text.length;
        if (size > mostCopiedText) [size, builds[builds.length]] = [body.text.length, []];
        builds.at(-1)?.push(mutant);
      }
    }
    for (const held of builds) {
      const trials = this.open(held, this.rules);
      this.builds.push(trials);
      for (const mutant of held) this.shared.set(mutant, trials);
    }
  }

  async with<T>(mutant: Mutant, use: (runner: Runner) => Promise<T>): Promise<T> {
    const own = this.open([mutant], { ...this.rules, by: this.rules.by === 'file' ? 'file' : 'build' });
    let alone: Runner['run'] | undefined;
    const run: Runner['run'] = async (job, player) => {
      const recording = await this.shared.get(mutant)?.runOf(mutant)(job, player);
      if (recording && !isSpoilt(recording.ending, mutant)) return recording;
      this.shared.delete(mutant);
      alone ??= own.runOf(mutant);
      return alone(job, player);
    };
    try {
      return await use({ run, close: own.close });
    } finally {
      await own.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.builds.map((trials) => trials.close()));
  }

  private fileOf({ file }: Mutant): SourceFile {
    return this.subject.files.find(({ path }) => path === file) as SourceFile;
  }

  private open(mutants: Mutant[], rules: EditTrials): Trials {
    const { assignment, platform } = this.grader;
    const { runner, solution, files } = this.subject;
    return openTrials(
      mutants,
      files,
      { runner, open: platform.open, order: buildOrder(assignment, solution as Submission) },
      rules,
    );
  }
}

const dropsReturn = ({ kind, before }: Mutant): boolean => kind === 'dropped statement' && /^return\b/.test(before);

/** Whether a shared build failed, and may have done so for another edit in it. */
const isSpoilt = (ending: Ending, mutant: Mutant): boolean =>
  ending.kind === 'syntax' || (ending.kind === 'build' && ending.errors.length > 0 && !dropsReturn(mutant));
