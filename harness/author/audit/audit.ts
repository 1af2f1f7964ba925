import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type SmallEdit, withEdit } from '../../core/edits/edit.js';
import { type MistakeKind, mistakesFor } from '../../core/edits/mistakes.js';
import { explain } from '../../core/feedback/explain.js';
import { buildOrder, canRun } from '../../core/grade/abilities.js';
import { backgroundOf } from '../../core/grade/background.js';
import type { Grader } from '../../core/grade/grader.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { isSeeded } from '../../core/grade/variants/same-seed.js';
import { byItself, findingsOf, isSound } from '../../core/grade/verdict.js';
import { type Assignment, type RunCase, runCases } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import { bytesOf } from '../../core/model/file.js';
import { gravest, traitsOf } from '../../core/model/finding.js';
import type { Language } from '../../core/model/language.js';
import type { Result } from '../../core/model/result.js';
import type { Submission } from '../../core/model/submission.js';
import { problemsOf } from '../../core/report/problems.js';
import { hasError } from '../../core/report/redact.js';
import { readSourceFile, Source } from '../../core/source/source.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { usedFiles } from '../../core/source/used.js';
import { withProvided } from '../../core/submission/provided.js';
import { UsageError } from '../../core/support/errors.js';
import { providedOf } from '../../host/files/assignment-folders.js';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';

/** The solution with one mistake in it. `text` is the whole of the file that is changed. */
export type Mutant = SmallEdit<MistakeKind> & { text: string };

/** A `slip` is caught, but for its wording only. `invalid` does not compile, and so says nothing about the cases. */
export type Fate = 'caught' | 'slip' | 'survived' | 'invalid';

const programsOf = (solution: Submission): Submission[] => [solution, ...(solution.others ?? [])];

export function casesOf({ steps }: Assignment, { program }: Submission): RunCase[] {
  return steps
    .filter((step) => step.points > 0 && step.program === program.name)
    .flatMap(runCases)
    .filter((item) => item.weight > 0 && canRun(item, languageOf(program.language).abilities));
}

async function usedIn(submission: Submission): Promise<FileEntry[]> {
  const used = await usedFiles(new Source(submission, [], parserFor));
  return used.flatMap(({ path }) => submission.files.filter((file) => file.path === path));
}

const mutantsOf = (file: SourceFile, language: Language): Mutant[] =>
  mistakesFor(file, language).map((edit) => ({ ...edit, text: withEdit(file.text, edit) }));

/** The course's own files get none, and neither does a program that no case runs, such as a file of tests. */
export async function allMutants(assignment: Assignment, solution: Submission): Promise<Mutant[]> {
  const programs = programsOf(solution).filter((part) => languageOf(part.program.language).grammar);
  if (programs.length === 0) throw new UsageError('A solution that is run as a plain command cannot be audited.');
  const byFile = new Map<string, Mutant[]>();
  for (const part of programs.filter((other) => casesOf(assignment, other).length > 0)) {
    const language = languageOf(part.program.language);
    for (const file of await usedIn(withProvided(part, providedOf(assignment))))
      if (!file.provided) byFile.set(file.path, mutantsOf(await readSourceFile(file, language, parserFor), language));
  }
  return [...byFile.values()].flat();
}

function withMutant(solution: Submission, mutant: Mutant): Submission {
  const files = solution.files.map((entry) =>
    entry.path === mutant.file ? { ...entry, data: bytesOf(mutant.text) } : entry,
  );
  return { ...solution, files, others: solution.others?.map((other) => withMutant(other, mutant)) };
}

function fateIn(result: Result): Fate {
  if (hasError(result)) throw new Error(problemsOf(result).costly[0]?.item.message);
  const failed = result.steps
    .filter(({ maxScore }) => maxScore > 0)
    .flatMap(({ cases }) => cases.filter(({ status }) => status === 'failed'));
  if (result.score === result.maxScore) return 'survived';
  return failed.every(({ findings }) => findings?.length && findings.every(({ aspect }) => aspect === 'wording'))
    ? 'slip'
    : 'caught';
}

/** Grades each mutant, as far as the first case that it fails by more than a slip. */
export async function audit(
  grader: Grader,
  solution: Submission,
  mutants: Mutant[],
  onFate: () => void,
): Promise<Fate[]> {
  const { assignment, platform } = grader;
  const [problem] = problemsOf(explain(await grader.grade(solution))).costly;
  if (problem)
    throw new UsageError(
      `Only a correct solution can be audited, and this one fails Step ${problem.step.id}, "${problem.item.name}": ${problem.item.message}`,
    );
  const programs = await Promise.all(
    programsOf(solution).map(async (part) => ({
      cases: casesOf(assignment, part),
      paths: (await usedIn(withProvided(part, grader.files.provided))).map(({ path }) => path),
    })),
  );

  /** Undefined when only a whole grading can tell. */
  const fateInProgram = async (part: Submission, cases: RunCase[]): Promise<Fate | undefined> => {
    const runner = await platform.open(buildOrder(assignment, part));
    const reference = grader.referenceOf(part.program.name);
    const tryCase = withOwnCode({ runner, background: backgroundOf(assignment, part, parserFor), reference });
    try {
      let fate: Fate = 'survived';
      let hasSeed = false;
      for (const item of [...cases]) {
        const tried = await tryCase(item, byItself);
        hasSeed ||= tried.runs.some(({ recording }) => recording.draws.some(isSeeded));
        const finding = gravest(findingsOf(tried));
        if (finding) fate = 'slip';
        if (!finding || isSound(tried)) continue;
        if (traitsOf(finding).invalid) return 'invalid';
        // The next mutant lies near this one, so the same case is likely to catch it.
        cases.unshift(...cases.splice(cases.indexOf(item), 1));
        // With draws, it may only map them in another fair way, which a whole grading allows for.
        return tried.runs.at(-1)?.script.draws.length === 0 || finding.aspect === 'fault' ? 'caught' : undefined;
      }
      // No single case shows that the game is the same every time.
      return hasSeed ? undefined : fate;
    } finally {
      await runner.close();
    }
  };
  const fateOf = async (mutant: Mutant): Promise<Fate> => {
    const mutated = withMutant(solution, mutant);
    let worst: Fate = 'survived';
    for (const [index, part] of programsOf(mutated).entries()) {
      const { cases, paths } = programs[index] as (typeof programs)[number];
      if (!paths.includes(mutant.file)) continue;
      const fate =
        (await fateInProgram(withProvided(part, grader.files.provided), cases)) ??
        fateIn(explain(await grader.grade(mutated)));
      if (fate === 'caught' || fate === 'invalid') return fate;
      if (fate === 'slip') worst = fate;
    }
    return worst;
  };
  return pLimit(availableParallelism()).map(mutants, (mutant) => fateOf(mutant).finally(onFate));
}
