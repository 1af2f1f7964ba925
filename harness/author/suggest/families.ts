import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../../core/feedback/explain.js';
import { canRun, moduleAbilities } from '../../core/grade/abilities.js';
import type { Grader } from '../../core/grade/grader.js';
import { programNames, runCases, type Script } from '../../core/model/assignment.js';
import { problemsOf } from '../../core/report/problems.js';
import { decode } from '../../core/support/decode.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { type Example, familyKeyOf, leavesAnswerOpen, obstacleIn, type Written } from './examples.js';
import { Family } from './family.js';
import { Subject } from './subject.js';

/** A case from which no input is made. */
export interface PassedOver extends Written {
  why: string;
}

export interface Families {
  subjects: Subject[];
  families: Family[];
  passedOver: PassedOver[];
}

function handoutOf({ assignment, files }: Grader): string | undefined {
  const path = join(assignment.folder, 'handout.md');
  return existsSync(path)
    ? [readFileSync(path), ...files.starter.map(({ data }) => data)].map(decode).join('\n')
    : undefined;
}

/** Sorts the assignment's cases into families. They use the grader's reference, and so last as long as it does. */
export async function familiesOf(grader: Grader): Promise<Families> {
  const { assignment } = grader;
  const [problem] = problemsOf(explain(await grader.verify())).costly;
  if (problem)
    throw new UsageError(
      `The reference must pass every case first, and it fails Step ${problem.step.id}, "${problem.item.name}": ${problem.item.message}`,
    );
  const result: Families = { subjects: [], families: [], passedOver: [] };
  for (const program of programNames(assignment.programs)) {
    const subject = await Subject.of(assignment, await grader.referenceOf(program).open(), handoutOf(grader));
    result.subjects.push(subject);
    const cases = assignment.steps
      .filter((step) => step.program === program)
      .flatMap((step) => runCases(step).map((item): Written => ({ step, item, script: item.scripts[0] as Script })))
      .filter(({ item }) => canRun(item, subject.language?.abilities ?? moduleAbilities));
    const passOver = (some: Written[], why: string): number =>
      result.passedOver.push(...some.map((each) => ({ ...each, why })));
    const groups: Example[][] = [];
    for (const group of groupBy(cases, familyKeyOf).values()) {
      if (group.some(({ script }) => leavesAnswerOpen(script))) {
        passOver(group, 'it, or a case like it, allows several answers');
        continue;
      }
      for (const each of group) if (obstacleIn(each.item)) passOver([each], obstacleIn(each.item) as string);
      const fit = group.filter(({ item }) => !obstacleIn(item));
      const scripts = fit.map(({ script }) => script);
      const examples = await Promise.all(
        fit.map(async (each) => ({ ...each, recording: await subject.record(each.script, scripts) })),
      );
      for (const { item, recording } of examples) if (!item.suggested) subject.noteShown(recording);
      const isLoose = ({ script, recording }: Example): boolean =>
        script.draws.length === 0 && recording.draws.length > 0;
      passOver(examples.filter(isLoose), 'the solution draws, and the case does not say what');
      groups.push(examples.filter((example) => !isLoose(example)));
    }
    // Nothing is known of how long those cases take.
    if (cases.some(({ item }) => obstacleIn(item) && !item.generate))
      subject.watched = { ...subject.watched, trial: undefined };
    for (const examples of groups) {
      const own = examples.filter(({ item }) => !item.suggested);
      if (own.some(({ step, item }) => step.points > 0 && item.weight > 0))
        result.families.push(
          new Family(
            subject,
            own,
            examples.filter(({ item }) => item.suggested),
          ),
        );
    }
  }
  return result;
}
