/** What the Differences tab of `review` asks for. One search runs at a time, and goes on when the page is closed. */
import { relative } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { defaultSeed } from '../../../core/generate/examples.js';
import type { Assignment } from '../../../core/model/assignment.js';
import { messageOf, UsageError } from '../../../core/support/errors.js';
import type { GradedClass } from '../../../course/decisions/graded-class.js';
import { fingerprintOf } from '../../../course/fingerprint.js';
import { gradeClass } from '../../../course/grading/grade-class.js';
import type { SearchState } from '../../../course/review/differences.js';
import { loadAssignment } from '../../../host/files/load-assignment.js';
import type { GradeOptions } from '../../../host/grading/options.js';
import { digest } from '../../../host/system/cache.js';
import { type Findings, findInClass } from './findings.js';
import { refuseStale, regradeCommand } from './students.js';

const inputs = 200;
const choiceSchema = z.strictObject({ search: z.int(), chosen: z.array(z.int()).min(1) });

class Searches {
  state: SearchState = { search: 0 };
  private findings: Findings | undefined;

  constructor(private readonly graded: GradedClass) {}

  search(): SearchState {
    return this.start({ search: this.state.search + 1 }, async () => {
      this.findings = undefined;
      const search = { seed: defaultSeed, inputs, accepted: [], onStage: this.onStage };
      this.findings = await findInClass(await this.gradedAssignment(), this.graded, this.options, search);
      this.state.found = this.findings.view;
    });
  }

  /** Adds the cases, and regrades if that is sure to change nothing else. */
  add({ search, chosen }: z.infer<typeof choiceSchema>): SearchState {
    const { findings, graded, options } = this;
    if (!findings || search !== this.state.search) throw new UsageError('These results are out of date. Search again.');
    return this.start(this.state, async () => {
      const before = await this.gradedAssignment();
      const fingerprint = await fingerprintOf(before, options);
      const isAlike = graded
        .standings()
        .every(({ attempt }) => !attempt || attempt.fingerprint === digest(fingerprint, attempt.work));
      const files = (await findings.write([...new Set(chosen)])).map((file) => relative('.', file));
      const command = regradeCommand(relative('.', before.folder) || '.', graded.store.folder);
      this.findings = undefined;
      this.state = { search, stage: this.state.stage, added: { files, command } };
      if (!isAlike) return;
      const request = { assignment: await loadAssignment(before.folder), options, out: graded.store.folder };
      const { moves } = await gradeClass(request, { say() {}, begin: (total) => this.onStage('Regrading', total) });
      this.state.added = { files, command, moves };
    });
  }

  private get options(): GradeOptions {
    return { sandbox: 'required', seed: this.graded.facts.seed };
  }

  private async gradedAssignment(): Promise<Assignment> {
    this.graded.standings();
    const { folder } = this.graded.facts.outline;
    const assignment = await loadAssignment(folder).catch((error: unknown) => {
      throw new UsageError(`${messageOf(error)} If the assignment has moved, grade once from its new place.`);
    });
    refuseStale(this.graded, assignment, relative('.', folder) || '.');
    return assignment;
  }

  private readonly onStage = (title: string, total: number): (() => void) => {
    const stage = { title, done: 0, total };
    this.state.stage = stage;
    return () => void stage.done++;
  };

  private start(state: SearchState, work: () => Promise<void>): SearchState {
    if (this.state.stage) throw new UsageError('A search or a regrade is still running.');
    this.state = { ...state, problem: undefined };
    this.onStage('Starting', 1);
    void work()
      .catch((error: unknown) => {
        this.state.problem =
          error instanceof UsageError ? error.message : `stepgrade itself went wrong: ${messageOf(error)}`;
      })
      .finally(() => {
        this.state.stage = undefined;
      });
    return this.state;
  }
}

export function differenceRoutes(graded: GradedClass): Hono {
  const searches = new Searches(graded);
  return new Hono()
    .get('/differences', (c) => c.json(searches.state))
    .post('/differences/search', (c) => c.json(searches.search()))
    .post('/differences/add', async (c) => {
      const { data } = choiceSchema.safeParse(await c.req.json().catch(() => undefined));
      if (!data) throw new UsageError('Choose at least one input.');
      return c.json(searches.add(data));
    });
}
