import pLimit from 'p-limit';
import type { Grader } from '../grade/grader.js';
import { canRun } from '../grade/marking.js';
import { usedSources } from '../grade/sources.js';
import { tryCase } from '../grade/trying.js';
import { languageOf } from '../languages/index.js';
import { openProgram } from '../languages/open.js';
import { problemsOf } from '../result/failures.js';
import { hasError } from '../result/redact.js';
import { isFault } from '../run/recording.js';
import { runCases } from '../spec/assignment.js';
import type { Submission } from '../submission/submission.js';
import { UsageError } from '../support/errors.js';
import { type Mutant, mutantsOf } from './mutate.js';

/** `invalid` does not compile, and so says nothing about the cases. */
export type Fate = 'caught' | 'survived' | 'invalid';

export function allMutants(solution: Submission): Mutant[] {
  const { language } = solution.program;
  if (languageOf(language).extensions.length === 0)
    throw new UsageError('Only a solution in Python, JavaScript, C, C++ or Java can be audited.');
  return usedSources(solution).flatMap((file) => mutantsOf(file, language));
}

/** Grades each mutant, as far as the first case that it fails. */
export async function audit(
  grader: Grader,
  solution: Submission,
  mutants: Mutant[],
  onFate: () => void,
): Promise<Fate[]> {
  const { assignment, running, desk } = grader;
  const [problem] = problemsOf(await grader.grade(solution)).costly;
  if (problem)
    throw new UsageError(
      `Only a correct solution can be audited, and this one fails Step ${problem.step.id}, "${problem.item.name}": ${problem.item.message}`,
    );
  const language = languageOf(solution.program.language);
  const cases = assignment.steps
    .filter(({ points }) => points > 0)
    .flatMap(runCases)
    .filter((item) => canRun(item, language));

  const fateOf = async ({ file, text }: Mutant): Promise<Fate> => {
    const files = solution.files.map((entry) => (entry.path === file ? { ...entry, data: Buffer.from(text) } : entry));
    const mutated = { ...solution, files };
    const runner = await openProgram(mutated, assignment.limits, { ...running, jobs: 1 });
    try {
      for (const item of [...cases]) {
        const { verdict } = await tryCase(item, { runner, files }, desk);
        if (!verdict) continue;
        if (verdict.failure.kind === 'syntax' || verdict.failure.kind === 'build') return 'invalid';
        // The next mutant lies near this one, so the same case is likely to catch it.
        cases.unshift(...cases.splice(cases.indexOf(item), 1));
        if (verdict.run.draws.length === 0 || isFault(verdict.recording.ending)) return 'caught';
        // It may only map draws in another fair way, which a whole grading allows for.
        const result = await grader.grade(mutated, 1);
        if (hasError(result)) throw new Error(problemsOf(result).costly[0]?.item.message);
        return result.score < result.maxScore ? 'caught' : 'survived';
      }
      return 'survived';
    } finally {
      await runner.close();
    }
  };
  return pLimit(running.jobs).map(mutants, (mutant) => fateOf(mutant).finally(onFate));
}
