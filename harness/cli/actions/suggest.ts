import { relative } from 'node:path';
import { reportOf, suggestedData } from '../../author/suggest/report.js';
import { suggest } from '../../author/suggest/suggest.js';
import { writeCases } from '../../author/suggest/write.js';
import { defaultSeed } from '../../core/generate/examples.js';
import { UsageError } from '../../core/support/errors.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { typedPath } from '../../host/system/typed-path.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { Progress, say } from '../progress.js';

export interface SuggestFlags extends RunFlags {
  write?: boolean;
  accept?: string[];
  inputs: number;
  seed?: number;
  format: 'text' | 'json';
}

export function onStage(title: string, total: number): () => void {
  say(`${title}…`);
  const progress = new Progress(total);
  return () => progress.advance('');
}

/** The command that makes the same inputs again. */
export const sameSearch = (folder: string, { seed = defaultSeed, inputs }: SuggestFlags): string =>
  [
    `stepgrade suggest ${typedPath(folder)}`,
    ...(seed === defaultSeed ? [] : [`--seed ${seed}`]),
    ...(process.argv.some((word) => word.startsWith('--inputs')) ? [`--inputs ${inputs}`] : []),
  ].join(' ');

export async function runSuggest(folder: string, flags: SuggestFlags): Promise<void> {
  const { seed = defaultSeed, inputs, accept: accepted = [] } = flags;
  // The seed is that of the search. Generated cases stay as they are in a grading.
  const options = { ...gradeOptions(flags, 'auto'), seed: undefined, followThrough: false };
  const assignment = await loadAssignment(folder, options);
  const { reference, name } = assignment;
  if (!reference || !('solution' in reference))
    throw new UsageError(
      `${name} has no solution of its own to put mistakes in. Name one in its assignment.yaml: "reference: {solution: PATH}".`,
    );
  const solution = await readSubmission(reference.solution, assignment);
  const suggested = await withGrader(assignment, options, (grader) =>
    suggest(grader, solution, { seed, inputs, accepted, onStage }),
  );
  const written = flags.write
    ? (await writeCases(assignment, suggested.cases)).map((file) => relative('.', file))
    : undefined;
  const command = sameSearch(folder, flags);
  process.stdout.write(
    flags.format === 'json'
      ? `${JSON.stringify({ format: 1, assignment: name, seed, inputs, written: written ?? [], ...suggestedData(suggested) }, null, 2)}\n`
      : reportOf(suggested, { command, accepted, written }),
  );
}
