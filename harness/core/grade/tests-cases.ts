import type { TestsCase } from '../model/assignment.js';
import { type FileEntry, textOf } from '../model/file.js';
import { type Failure, traits } from '../model/finding.js';
import { createJob } from '../model/job.js';
import type { BuildOrder, OpenProgram } from '../model/platform.js';
import { type Diagnostic, isFault, type Recording } from '../model/recording.js';
import { withProvided } from '../submission/provided.js';
import { UsageError } from '../support/errors.js';
/** Runs one student's own tests against the course's versions. Nothing that such a run prints is kept. */
export class TestsCases {
  private readonly runs = new Map<string, Promise<Recording>>();

  constructor(
    private readonly order: BuildOrder,
    private readonly open: OpenProgram,
  ) {}

  async failureOf({ tests: { correct, faulty } }: TestsCase): Promise<Failure | undefined> {
    const { ending, tests } = await this.against(correct);
    // A compiler may quote the course's version, so only what it says of the student's file is passed on.
    // The running tests can read that version, so no text of theirs is.
    const isOwn = ({ at }: Diagnostic): boolean => at?.file === this.order.program.main;
    if (ending.kind === 'syntax' && isOwn(ending)) return { ...ending, message: 'run the file yourself to see it' };
    if (ending.kind === 'build') return { kind: 'build', errors: ending.errors.filter(isOwn), output: '' };
    if (ending.kind === 'limit') return { kind: 'limit', limit: ending.limit };
    if (!tests || tests.failed > 0)
      return {
        kind: 'tests',
        problem: correct.length > 0 ? 'rejects' : 'fails',
        at: tests && isOwn({ message: '', at: tests.at }) ? tests.at : undefined,
      };
    if (tests.passed === 0) return { kind: 'tests', problem: 'none' };
    const runs = await Promise.all(faulty.map((version) => this.against(version)));
    if (runs.some((run) => isFault(run.ending) && traits[run.ending.kind].invalid))
      throw new UsageError('A faulty version does not compile, so no test could be said to catch it. Mend it.');
    return runs.some((run) => run.tests?.failed === 0) ? { kind: 'tests', problem: 'accepts' } : undefined;
  }

  private against(version: FileEntry[]): Promise<Recording> {
    const key = JSON.stringify(version.map(({ path, data }) => [path, textOf(data)]));
    const recording = this.runs.get(key) ?? this.run(version);
    this.runs.set(key, recording);
    return recording;
  }

  private async run(version: FileEntry[]): Promise<Recording> {
    const { files } = withProvided(
      { ...this.order, repairs: [] },
      version.map((file) => ({ ...file, provided: true })),
    );
    const runner = await this.open({ ...this.order, files, jobs: [], tests: true });
    try {
      return await runner.run(createJob({ hidden: true }), () => ({ end: true }));
    } finally {
      await runner.close();
    }
  }
}
