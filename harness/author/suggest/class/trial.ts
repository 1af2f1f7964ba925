/** Tries many inputs on one student's program. */
import { withOwnCode } from '../../../core/grade/retry.js';
import { byItself, isSound, lastRun, type Verdict } from '../../../core/grade/verdict.js';
import type { Runner } from '../../../core/model/recording.js';
import type { Probe } from '../family.js';
import type { OpenWork } from './students.js';

/** A few are enough to tell which inputs students have in common. */
const enoughFailures = 5;
const mostFalseAlarms = 12;

const after = (failed: Probe[], all: Probe[]): Probe[] => all.slice(all.indexOf(failed.at(-1) as Probe) + 1);

export class Trial {
  /** As the program is run for many inputs at once. */
  private runner: Runner;
  /** Each run of a program that hangs takes its whole time limit. */
  hangs = false;

  constructor(private readonly work: OpenWork) {
    this.runner = work.runner;
  }

  /** The verdict that it would get as a case of its own. */
  async verdictOn({ script }: Probe): Promise<Verdict> {
    const verdict = await withOwnCode(this.work)({ name: '', hidden: false, weight: 1, scripts: [script] }, byItself);
    const { leftOut } = verdict.way;
    const { runner } = this.work;
    // Grading leaves out the student's own trial calls, so the search must too.
    if (leftOut) this.runner = { run: (job, player) => runner.run({ ...job, leftOut }, player), close: async () => {} };
    this.hangs ||= lastRun(verdict).recording.ending.kind === 'limit';
    return verdict;
  }

  private async failing(probes: Probe[]): Promise<Probe[]> {
    return probes[0]?.family.failing(probes, this.runner, this.work.background) ?? [];
  }

  async passesAll(probes: Probe[]): Promise<boolean> {
    return (await this.failing(probes)).length === 0;
  }

  /** All the probes of one family that the program seems to fail. */
  async suspects(probes: Probe[]): Promise<Probe[]> {
    const failed = await this.failing(probes);
    return failed.length > 0 ? [...failed, ...(await this.suspects(after(failed, probes)))] : [];
  }

  /**
   * Probes of one family that the program seems to fail, or none. The first is certain: it is fair, and fails as a
   * case of its own, by more than its wording.
   */
  async failures(probes: Probe[], enough = enoughFailures): Promise<Probe[]> {
    const found: Probe[] = [];
    let rest = probes;
    for (let falseAlarms = 0; rest[0] && found.length < enough && !(this.hangs && found[0]); ) {
      const { family } = rest[0];
      const failed = await this.failing(rest);
      rest = failed.length > 0 ? after(failed, rest) : [];
      for (const probe of failed) {
        if (!found[0] && !(await family.isFair(probe))) continue;
        if (found[0] || !isSound(await this.verdictOn(probe))) found.push(probe);
        else if (++falseAlarms > mostFalseAlarms) return [];
      }
    }
    return found;
  }
}
