import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import { jsonSchemas } from '../../core/spec/schema.js';
import { toYaml } from '../../core/spec/write.js';
import { codeOfNotebook } from '../../core/submission/notebook.js';
import { UsageError } from '../../core/support/errors.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { readUpload } from '../../host/files/read-submission.js';
import type { RunOptions } from '../../host/grading/open-program.js';
import { dataFilesIn, type Hints, programIn } from '../discover.js';
import { schemaLine } from '../record/add-case.js';
import { handoutFor, handoutName, isHandout } from './handout.js';

export function claimFolder(folder: string): void {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new UsageError(`${folder} is already there, and not empty. Choose a new folder.`);
  }
}

export const titleOf = (folder: string): string =>
  basename(resolve(folder))
    .replace(/[-_]/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());

export function writeSchemas(folder: string): void {
  const files = Object.entries(jsonSchemas()).map(([path, schema]) =>
    textFile(path, `${JSON.stringify(schema, null, 2)}\n`),
  );
  writeFolder(join(folder, '.schemas'), files);
}

export async function copyAssignment(name: string, folder: string): Promise<void> {
  cpSync((await loadDraft(name)).folder, folder, { recursive: true });
  writeSchemas(folder);
}

const notebookEnding = /\.ipynb$/i;

/** A notebook stands for the Python file of its name, as it does in a submission. */
function withNotebooksOpened(files: FileEntry[]): FileEntry[] {
  return files.map((file) => {
    const path = file.path.replace(notebookEnding, '.py');
    const code = files.some((other) => other.path === path) ? undefined : codeOfNotebook(file.data);
    return code === undefined ? file : textFile(path, code);
  });
}

/** Writes an assignment with no steps around a copy of the solution, and of its handout. */
export async function wrapSolution(
  path: string,
  folder: string,
  hints: Hints & { handout?: string | undefined },
  options: RunOptions,
): Promise<{ program: ProgramSpec; provided: string[] }> {
  if (!existsSync(path)) throw new UsageError(`${path} does not exist. Give the file or folder of your solution.`);
  const handout = handoutFor(path, hints.handout);
  const files = (await readUpload(path)).files.filter((file) => !isHandout(file.path));
  const code = withNotebooksOpened(files);
  const program = await programIn(code, { ...hints, main: hints.main?.replace(notebookEnding, '.py') }, options);
  const data = dataFilesIn(code, program);
  const head = {
    format: 1,
    title: titleOf(folder),
    programs: [{ ...program, files: program.files.length > 0 ? program.files : undefined }],
    reference: { solution: 'solution' },
    provided: data.length > 0 ? 'provided' : undefined,
    followThrough: true,
    slipCost: 1,
  };
  writeFolder(folder, [
    textFile('assignment.yaml', schemaLine('assignment') + toYaml(head)),
    ...under(
      'solution',
      files.filter((file) => !data.includes(file)),
    ),
    ...under('provided', data),
    ...(handout ? [{ path: handoutName, data: handout }] : []),
  ]);
  writeSchemas(folder);
  return { program, provided: data.map(({ path }) => path) };
}
