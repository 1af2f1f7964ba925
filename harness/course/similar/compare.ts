/** `stepgrade similar`: compares the work that counts, for everyone in a grade folder. */
import { setImmediate } from 'node:timers/promises';
import { extname } from 'pathe';
import type { Assignment } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { Submission } from '../../core/model/submission.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { UsageError } from '../../core/support/errors.js';
import { providedOf, starterOf } from '../../host/files/assignment-folders.js';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf, languages } from '../../languages/index.js';
import type { GradedClass } from '../decisions/graded-class.js';
import type { Student } from '../intake/layout.js';
import { closestPairs, type Pair, type Work, withoutCommon } from './pairs.js';
import { type Print, printsOf } from './prints.js';
import { tokenizerFor } from './tokens.js';

export interface Compared extends Work {
  student: Student;
  /** The digest of the files. */
  work: string;
}

export interface Comparison {
  compared: number;
  pairs: Pair<Compared>[];
  /** Who was not compared, and why. */
  skipped: string[];
}

const mostPairs = 10_000;

export async function compareClass(graded: GradedClass): Promise<Comparison> {
  const { outline } = graded.facts;
  if (outline.programs.length === 0)
    throw new UsageError('stepgrade 1.0.0 kept no files in this folder. Grade the download into it again first.');
  const provided = providedOf(outline);
  const handedOut = await printsIn([...starterOf(outline), ...provided], outline, true);
  const isOwn = ({ path }: FileEntry): boolean => !provided.some((file) => file.path === path);
  const works: Compared[] = [];
  const skipped: string[] = [];
  for (const { member, attempt } of graded.standings().filter((standing) => !standing.member.student.group)) {
    const { student, folder } = member;
    if (!folder || !attempt) continue;
    try {
      const submission = await prepareSubmission(graded.store.upload(folder, attempt), outline.programs, parserFor);
      const prints = await printsIn(filesOf(submission).filter(isOwn), outline);
      const team = `${attempt.work} ${attempt.origin ?? student.id}`;
      works.push({ student, work: attempt.work, prints, team });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      skipped.push(`${student.id}: ${error.message}`);
    }
  }
  const own = withoutCommon(works, new Set(handedOut.map(({ hash }) => hash)));
  return { compared: works.length, pairs: closestPairs(own, mostPairs), skipped };
}

function filesOf(submission: Submission): FileEntry[] {
  const files = [submission, ...(submission.others ?? [])].flatMap((program) => program.files);
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

async function printsIn(files: FileEntry[], { programs }: Assignment, all = false): Promise<Print[]> {
  // The assignment's own languages come first, since two languages can share an ending.
  const known = [...programs.map(({ language }) => languageOf(language)), ...Object.values(languages)];
  const prints: Print[][] = [];
  for (const file of files.filter(({ path }) => !path.includes('node_modules/'))) {
    const ending = extname(file.path).toLowerCase();
    const grammar = known.find((language) => language.grammar && language.extensions.includes(ending))?.grammar;
    if (grammar) prints.push(printsOf(file, await tokenizerFor(grammar), all));
    // A tree's memory is given back only between tasks.
    await setImmediate();
  }
  return prints.flat();
}
