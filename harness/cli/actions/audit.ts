import { existsSync } from 'node:fs';
import { allMutants, audit, type Fate } from '../../author/audit/audit.js';
import { mutantData, mutantLine, type ShownMutant, shareOf } from '../../author/audit/show.js';
import { type Assignment, handSteps } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { seeded, shuffled } from '../../core/support/random.js';
import { plural, typedWord } from '../../core/support/text.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { packageFile } from '../../host/system/package.js';
import { typedPath } from '../../host/system/typed-path.js';
import { type GradeFlags, gradeOptions } from '../options.js';
import { Progress } from '../progress.js';

interface Flags extends GradeFlags {
  sample?: number;
  format: 'text' | 'json';
}

function ownSolution({ name, reference }: Assignment): string {
  if (reference && 'solution' in reference) return reference.solution;
  const sample = packageFile('fixtures', name, 'correct');
  if (existsSync(sample)) return sample;
  throw new UsageError(
    `${name} has no solution of its own to put mistakes in. Give a correct program: stepgrade audit ${typedWord(name)} PATH`,
  );
}

export async function runAudit(name: string, path: string | undefined, flags: Flags): Promise<void> {
  const assignment = await loadAssignment(name, gradeOptions(flags, 'auto'));
  const solution = await readSubmission(path ?? ownSolution(assignment), assignment);
  const all = await allMutants(assignment, solution);
  const chosen = new Set(shuffled(all, seeded(`audit ${flags.seed}`)).slice(0, flags.sample));
  const mutants = all.filter((mutant) => chosen.has(mutant));
  const progress = new Progress(mutants.length);
  const options = { ...gradeOptions(flags, 'auto'), followThrough: false, saysWhy: false };
  const fates = await withGrader(assignment, options, (grader) =>
    audit(grader, solution, mutants, () => progress.advance('')),
  );

  const withFate = (fate: Fate): ShownMutant[] => mutants.filter((_, index) => fates[index] === fate).map(mutantData);
  const [survivors, takenForSlips] = [withFate('survived'), withFate('slip')];
  const [slips, invalid] = [takenForSlips.length, withFate('invalid').length];
  const caught = withFate('caught').length + slips;
  const slipsByKind = Object.fromEntries(
    [...groupBy(takenForSlips, ({ kind }) => kind)].map(([kind, { length }]) => [kind, length]),
  );
  const tried = caught + survivors.length;
  if (flags.format === 'json') {
    process.stdout.write(
      `${JSON.stringify({ format: 1, assignment: assignment.name, mutants: tried, caught, invalid, survivors, slips, slipsByKind, takenForSlips }, null, 2)}\n`,
    );
    return;
  }
  const summary = `The cases catch ${caught} of ${plural(tried, 'mutant')}${shareOf(caught, tried)}.${invalid > 0 ? ` ${invalid} more did not compile.` : ''}`;
  const isOwn = !path && assignment.reference !== undefined && 'solution' in assignment.reference;
  const advice = [
    'Add a case for each survivor that is a real mistake. Some change nothing, or only what the handout leaves free.',
    ...(isOwn ? [`To find such cases: stepgrade suggest ${typedPath(name)}`] : []),
  ];
  const kinds = Object.entries(slipsByKind).map(([kind, count]) => `${kind}: ${count}`);
  const section = (title: string, some: typeof survivors): string[] =>
    some.length > 0 ? [title, ...some.map(mutantLine), ''] : [];
  const report = [
    ...section(
      'These mistakes would be taken for slips of wording:',
      takenForSlips.toSorted((a, b) => a.kind.localeCompare(b.kind)),
    ),
    ...section('These mistakes would get full marks:', survivors),
    summary,
    slips > 0
      ? `Of those caught, ${slips} ${slips === 1 ? 'is' : 'are'} taken for slips (${kinds.join(', ')}).`
      : 'None is taken for a slip.',
    ...(survivors.length > 0 ? advice : []),
    ...handSteps(assignment).map(({ id }) => `Step ${id} is marked by hand, so it has no part in this.`),
  ];
  process.stdout.write(`${report.join('\n')}\n`);
}
