/** Chosen files, and the editor's, are read as the command reads a folder. */
import { programNames } from '../../../core/model/assignment.js';
import { type FileEntry, sameBytes, under } from '../../../core/model/file.js';
import type { ProgramSpec } from '../../../core/model/language.js';
import type { Submission } from '../../../core/model/submission.js';
import type { ParserFor } from '../../../core/source/source.js';
import { looseName } from '../../../core/submission/choose.js';
import { prepareSubmission } from '../../../core/submission/prepare.js';
import { uploadOf } from '../../../host/files/unpack.js';

export interface Chosen {
  path: string;
  file: Blob;
}

export const asChosen = ({ path, data }: FileEntry): Chosen => ({ path, file: new Blob([data as BlobPart]) });

export async function submissionOf(
  chosen: Chosen[],
  programs: ProgramSpec[],
  parserFor: ParserFor,
): Promise<Submission> {
  const entries = chosen
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, file }) => ({
      path: path.normalize(),
      size: file.size,
      executable: false,
      read: async () => Buffer.from(await file.arrayBuffer()),
    }));
  return prepareSubmission(await uploadOf(entries, programs), programs, parserFor);
}

/** Files that belong to the work, with no main file among them, are an addition to it. `rest` is what they join. */
export function withRestOfWork(
  chosen: Chosen[],
  work: FileEntry[],
  programs: ProgramSpec[],
): { own: Chosen[]; rest: Chosen[] } {
  const mains = programs.map(({ main }) => looseName(main));
  const known = [...work.map(({ path }) => path), ...programs.flatMap(({ files }) => files)];
  const added = chosen.flatMap(({ path, file }) => {
    const namesake = known.find((other) => looseName(other) === looseName(path));
    return namesake && !mains.includes(looseName(path)) ? { path: namesake, file } : [];
  });
  if (added.length === 0 || added.length < chosen.length) return { own: chosen, rest: [] };
  return { own: added, rest: work.filter(({ path }) => !added.some((file) => file.path === path)).map(asChosen) };
}

export const partsOf = (submission: Submission): Submission[] => [submission, ...(submission.others ?? [])];

/** The files of all its programs, under the names to hand in. Programs whose files clash get a folder each. */
export function filesOf(submission: Submission): FileEntry[] {
  const all = partsOf(submission).flatMap(({ files }) => files);
  const byPath = new Map(all.map((file) => [file.path, file]));
  const files = all.every(({ path, data }) => sameBytes(data, (byPath.get(path) as FileEntry).data))
    ? [...byPath.values()]
    : partsOf(submission).flatMap(({ program, files }) => under(program.name ?? '', files));
  // A Buffer may be a view of far more memory, all of which would be copied to the page.
  return files.map(({ path, data }) => ({ path, data: new Uint8Array(data) }));
}

/** The files that the assignment asks for, and that it lacks. */
export const missingFrom = (submission: Submission, programs: ProgramSpec[]): string[] =>
  programNames(programs).flatMap((name) => {
    const part = partsOf(submission).find(({ program }) => program.name === name);
    if (part) return part.repairs.flatMap((repair) => (repair.kind === 'missing' ? repair.path : []));
    const { main, files } = programs.find((program) => program.name === name) as ProgramSpec;
    return [main, ...files];
  });
