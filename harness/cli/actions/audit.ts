import { existsSync } from 'node:fs';
import { allMutants, audit, type Fate, type Mutant } from '../../author/audit/audit.js';
import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { seeded, shuffled } from '../../core/support/random.js';
import { clip, oneLine, plural, typedWord } from '../../core/support/text.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { packageFile } from '../../host/system/package.js';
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
  const options = { ...gradeOptions(flags, 'auto'), followThrough: false };
  const fates = await withGrader(assignment, options, (grader) =>
    audit(grader, solution, mutants, () => progress.advance('')),
  );

  const withFate = (fate: Fate): Omit<Mutant, 'text'>[] =>
    mutants.filter((_, index) => fates[index] === fate).map(({ text: _, ...rest }) => rest);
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
  const brief = (text: string): string => oneLine(clip(text.replace(/\s*\n\s*/g, ' '), 48));
  const lineOf = ({ file, line, kind, before, after }: Omit<Mutant, 'text'>): string =>
    `  ${oneLine(file)}:${line}  ${kind}: ${brief(before)}${kind === 'dropped statement' ? '' : ` → ${brief(after)}`}`;
  const share = tried > 0 ? ` (${(Math.floor((1000 * caught) / tried) / 10).toFixed(1)}%)` : '';
  const summary = `The cases catch ${caught} of ${plural(tried, 'mutant')}${share}.${invalid > 0 ? ` ${invalid} more did not compile.` : ''}`;
  const advice =
    'Add a case for each survivor that is a real mistake. Some change nothing, or only what the handout leaves free.';
  const kinds = Object.entries(slipsByKind).map(([kind, count]) => `${kind}: ${count}`);
  const section = (title: string, some: typeof survivors): string[] =>
    some.length > 0 ? [title, ...some.map(lineOf), ''] : [];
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
    ...(survivors.length > 0 ? [advice] : []),
  ];
  process.stdout.write(`${report.join('\n')}\n`);
}
