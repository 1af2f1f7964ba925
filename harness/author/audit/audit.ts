import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { buildOrder, canRun } from '../../core/grade/abilities.js';
import type { Grader } from '../../core/grade/grader.js';
import { usedSources, withProvided } from '../../core/grade/sources.js';
import { backgroundOf, findingsOf, tryCase } from '../../core/grade/try-case.js';
import { runCases } from '../../core/model/assignment.js';
import { gravest, traitsOf } from '../../core/model/finding.js';
import type { Submission } from '../../core/model/submission.js';
import { problemsOf } from '../../core/report/problems.js';
import { hasError } from '../../core/report/redact.js';
import { UsageError } from '../../core/support/errors.js';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { type Mutant, mutantsOf } from './mutate.js';

/** `invalid` does not compile, and so says nothing about the cases. */
export type Fate = 'caught' | 'survived' | 'invalid';

export async function allMutants(solution: Submission): Promise<Mutant[]> {
  const language = languageOf(solution.program.language);
  if (!language.grammar) throw new UsageError('A solution that is run as a plain command cannot be audited.');
  const parse = await parserFor(language.grammar);
  return usedSources(solution).flatMap((file) => mutantsOf(file, language, parse));
}

/** Grades each mutant, as far as the first case that it fails. */
export async function audit(
  grader: Grader,
  solution: Submission,
  mutants: Mutant[],
  onFate: () => void,
): Promise<Fate[]> {
  const { assignment, platform } = grader;
  const [problem] = problemsOf(await grader.grade(solution)).costly;
  if (problem)
    throw new UsageError(
      `Only a correct solution can be audited, and this one fails Step ${problem.step.id}, "${problem.item.name}": ${problem.item.message}`,
    );
  const language = languageOf(solution.program.language);
  const cases = assignment.steps
    .filter(({ points }) => points > 0)
    .flatMap(runCases)
    .filter((item) => canRun(item, language.abilities));

  const fateOf = async ({ file, text }: Mutant): Promise<Fate> => {
    const files = solution.files.map((entry) => (entry.path === file ? { ...entry, data: Buffer.from(text) } : entry));
    const mutated = { ...solution, files };
    const runner = await platform.open(buildOrder(assignment, withProvided(mutated, grader.files.provided)));
    try {
      for (const item of [...cases]) {
        const tried = await tryCase(
          item,
          { runner, background: backgroundOf(assignment, mutated) },
          grader.referenceOf(),
        );
        const finding = gravest(findingsOf(tried));
        if (!finding) continue;
        if (traitsOf(finding).invalid) return 'invalid';
        // The next mutant lies near this one, so the same case is likely to catch it.
        cases.unshift(...cases.splice(cases.indexOf(item), 1));
        if (tried.runs.at(-1)?.script.draws.length === 0 || finding.aspect === 'fault') return 'caught';
        // It may only map draws in another fair way, which a whole grading allows for.
        const result = await grader.grade(mutated);
        if (hasError(result)) throw new Error(problemsOf(result).costly[0]?.item.message);
        return result.score < result.maxScore ? 'caught' : 'survived';
      }
      return 'survived';
    } finally {
      await runner.close();
    }
  };
  return pLimit(availableParallelism()).map(mutants, (mutant) => fateOf(mutant).finally(onFate));
}
