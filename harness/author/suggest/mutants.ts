/** Runs the solution's mutants, with as few builds as its language allows. */
import { bodyAround, openTrials, type Trials } from '../../core/diagnose/small-edit/trials.js';
import { buildOrder } from '../../core/grade/abilities.js';
import type { Grader } from '../../core/grade/grader.js';
import type { EditTrials } from '../../core/model/language.js';
import type { Runner } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import type { LineCounts } from '../../core/model/trace.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { nodesIn } from '../../core/source/tree.js';
import { groupBy } from '../../core/support/lists.js';
import type { Mutant } from '../audit/audit.js';
import type { Subject } from './subject.js';

/** Java allows a method only 64 KiB, and each edit has a copy of its function's body. */
const mostCopiedText = 120_000;

export class MutantRunners {
  private readonly shared = new Map<Mutant, Trials>();
  private readonly rules: EditTrials;

  constructor(
    private readonly grader: Grader,
    private readonly subject: Subject,
    mutants: Mutant[],
  ) {
    const cpuMs = subject.watched.trial?.cpuMs ?? grader.assignment.limits.cpuSeconds * 1000;
    this.rules = { tries: 0, by: 'build', ...subject.language?.editTrials, cpuMs };
    if (typeof this.rules.by === 'string') return;
    const builds: Mutant[][] = [];
    // Without a return, Java may refuse the whole function, and not say which copy is at fault.
    for (const alike of groupBy(mutants, dropsReturn).values()) {
      let size = mostCopiedText;
      for (const mutant of alike) {
        const body = bodyAround(mutant, this.fileOf(mutant));
        if (!body) continue;
        size += body.text.length;
        if (size > mostCopiedText) [size, builds[builds.length]] = [body.text.length, []];
        builds.at(-1)?.push(mutant);
      }
    }
    for (const held of builds) {
      const trials = this.open(held, this.rules);
      for (const mutant of held) this.shared.set(mutant, trials);
    }
  }

  async with<T>(mutant: Mutant, use: (runner: Runner) => Promise<T>): Promise<T> {
    const shared = this.shared.get(mutant);
    const own = shared
      ? undefined
      : this.open([mutant], { ...this.rules, by: this.rules.by === 'file' ? 'file' : 'build' });
    try {
      return await use({ run: ((shared ?? own) as Trials).runOf(mutant), close: async () => {} });
    } finally {
      await own?.close();
    }
  }

  /** A test for whether a run reached the mutant. Undefined if none of `known` is seen to, since then it cannot be told. */
  reachOf(
    mutant: Mutant,
    known: (LineCounts | undefined)[],
  ): ((counts: LineCounts | undefined) => boolean) | undefined {
    const { tree } = this.fileOf(mutant);
    const holds = ({ start, text }: { start: number; text: string }): boolean =>
      start <= mutant.start && mutant.start < start + text.length;
    const isStatement = this.subject.language?.constructs?.isStatement;
    const line = tree && nodesIn(tree, holds).findLast((node) => holds(node) && isStatement?.(node))?.line;
    const reaches = (counts: LineCounts | undefined): boolean => !counts || Boolean(counts[mutant.file]?.[line ?? 0]);
    // A call loads the top level before any line is counted.
    return bodyAround({ ...mutant, start: mutant.start + 1, before: '' }, this.fileOf(mutant)) !== undefined ||
      !this.subject.hasCalls
      ? known.some((counts) => counts && reaches(counts))
        ? reaches
        : undefined
      : () => true;
  }

  async close(): Promise<void> {
    await Promise.all([...new Set(this.shared.values())].map((trials) => trials.close()));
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
