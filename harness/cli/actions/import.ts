import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Hints, programIn } from '../../author/discover.js';
import type { Draft, Origin } from '../../author/import/draft.js';
import { readTests, withFormats } from '../../author/import/formats.js';
import { readOrigin } from '../../author/import/origin.js';
import { Broken } from '../../author/import/reading/data-file.js';
import { linesOf } from '../../author/import/remarks.js';
import { withRoles, withSuitesListed, withTimeLimit } from '../../author/import/settle.js';
import { filesOf, isReserved } from '../../author/import/write.js';
import { claimFolder, titleOf, writeSchemas } from '../../author/init/folder.js';
import { fullScore } from '../../core/grade/score.js';
import { textFile } from '../../core/model/file.js';
import { Ungradable } from '../../core/submission/errors.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf, oneLine, plural } from '../../core/support/text.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readUpload } from '../../host/files/read-submission.js';
import { type GradeOptions, runOptions } from '../../host/grading/options.js';
import { chooseIsolation } from '../../host/sandbox/isolation.js';
import { typedPath } from '../../host/system/typed-path.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { runVerify } from './verify.js';

interface Flags extends RunFlags, Hints {
  out: string;
  solution?: string;
}

export async function runImport(path: string, flags: Flags): Promise<void> {
  const { out } = flags;
  claimFolder(out);
  const options = gradeOptions(flags, 'required');
  const { origin, format, draft: read } = await readWhole(path, flags, options);
  const { remarks } = origin;
  if (read.steps.length === 0)
    throw withFormats(
      [`${path} is ${format}, but no test of it can be imported.\n`, ...linesOf(remarks)].join('\n').trimEnd(),
    );
  for (const { path: file } of read.files?.filter(isReserved) ?? [])
    remarks.push({ file, text: 'An assignment keeps this name for itself, so it was not copied.' });
  // Imported code is anyone's, so it does not run without the sandbox, as an author's own may.
  if (read.solution || read.beside?.files.length || read.steps.some(({ suite }) => suite))
    await chooseIsolation(options.sandbox);
  let draft: Draft = { ...read, files: read.files?.filter((file) => !isReserved(file)) ?? [] };
  for (const settle of [withRoles, withTimeLimit, withSuitesListed]) draft = await settle(draft, options, remarks);

  const lines = linesOf(remarks);
  const list = lines.length > 0 ? [textFile('not-imported.txt', lines.join('\n'))] : [];
  writeFolder(out, [...filesOf(draft, draft.title ?? titleOf(out)), ...list]);
  writeSchemas(out);
  say(`Made ${out} from ${format}.`, ...summaryOf(draft, out), '', ...lines);
  if (draft.solution) return runVerify(out, options);
  const assignment = await loadAssignment(out, options);
  const cases = assignment.steps.flatMap((step) => step.cases);
  say(
    `${assignment.name}: the specs are valid (${plural(assignment.steps.length, 'step')}, ${plural(cases.length, 'case')}, ${plural(fullScore(assignment), 'point')}).`,
    'There is no solution, so nothing has been tried against them. Try one before you grade:',
    `  stepgrade check ${typedPath(out)} SOLUTION`,
  );
}

const say = (...lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);

async function readWhole(
  path: string,
  flags: Flags,
  options: GradeOptions,
): Promise<{ origin: Origin; format: string; draft: Draft }> {
  if (flags.solution && !existsSync(flags.solution))
    throw new UsageError(`${flags.solution} does not exist. Give the file or folder of your solution.`);
  const solution = flags.solution ? (await readUpload(flags.solution)).files : undefined;
  if (solution?.length === 0)
    throw new UsageError(`${flags.solution} is empty. Give the file or folder of your solution.`);
  try {
    const origin: Origin = {
      ...(await readOrigin(path)),
      solution,
      main: flags.main,
      programIn: async (files) => programIn(files, flags, await runOptions(options, [])),
    };
    const { format, draft } = await readTests(origin);
    return { origin, format: format.title, draft };
  } catch (error) {
    throw error instanceof Broken || error instanceof Ungradable ? withFormats(oneLine(error.message)) : error;
  }
}

function summaryOf({ programs, starter = [], provided = [] }: Draft, out: string): string[] {
  const some = (paths: string[], word?: string): string =>
    oneLine(listOf(paths.length > 7 ? [...paths.slice(0, 6), `${paths.length - 6} more files`] : paths, word));
  const areForms = programs.length > 1 && !programs[0]?.name;
  const handedIn = [...new Set(programs.flatMap(({ main, files }) => (areForms ? [main] : [main, ...files])))];
  return [
    `Students hand in ${some(handedIn, areForms ? 'or' : 'and')}.`,
    ...Object.entries({ starter, provided }).flatMap(([folder, files]) =>
      files.length > 0 ? `They get ${some(files.map(({ path }) => path))}, from ${join(out, folder)}.` : [],
    ),
  ];
}
