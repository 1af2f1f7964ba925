/** Fills a new assignment, which has only its solution and its handout so far. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeFault } from '../../core/feedback/faults.js';
import { buildOrder } from '../../core/grade/abilities.js';
import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { isFault } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { Source } from '../../core/source/source.js';
import type { SourceFile } from '../../core/source/source-file.js';
import { usedFiles } from '../../core/source/used.js';
import { lackOfWork } from '../../core/source/work.js';
import { toYaml } from '../../core/spec/write.js';
import { decode } from '../../core/support/decode.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { openProgram, type RunOptions } from '../../host/grading/open-program.js';
import { openReference } from '../../host/grading/open-reference.js';
import { parserFor } from '../../host/syntax/parser.js';
import { stepLetters } from '../import/write.js';
import { schemaLine } from '../record/add-case.js';
import { SpecEditor } from '../record/editor.js';
import { callExamplesIn, type FunctionStep, functionSteps, jobsFor, type Remark } from './function-steps.js';
import { handoutName } from './handout.js';
import { doesNothingAlone, ProgramStep } from './program-step.js';
import { sampleRunsIn } from './sample-runs.js';
import { starterText } from './starter.js';

export interface Filled {
  remarks: Remark[];
  warnings: string[];
  /** Why the whole program has no case. */
  whyNoProgram?: string | undefined;
}

/** Text that was pasted from a page or a PDF has no-break spaces, and accents apart from their letters. */
const asTyped = (data: Uint8Array): string => decode(data).normalize().replaceAll('\u00a0', ' ');

export async function fill(folder: string, options: RunOptions): Promise<Filled> {
  const assignment = await loadDraft(folder);
  const handout = existsSync(join(folder, handoutName)) ? asTyped(readFileSync(join(folder, handoutName))) : '';
  // Nothing is built until a job is run.
  const solution = (await openReference(assignment, options)).solution as Submission;
  const source = new Source(solution, [], parserFor);
  const files = await usedFiles(source);
  const examples = source.language.abilities.includes('calls') ? callExamplesIn(files, handout) : [];
  const reference = await openReference(assignment, options, undefined, jobsFor(examples));
  const head = new SpecEditor(join(folder, 'assignment.yaml'));
  const filled: Filled = { remarks: [], warnings: [] };
  try {
    const steps = await functionSteps(examples, files, reference, source.language, filled.remarks);
    writeFolder(folder, steps.map(stepFile));
    const whole = new ProgramStep(folder, stepLetters(steps.length), reference);
    // Such a program only tests itself.
    const isLibrary = files.some(({ calls }) => calls.some(({ name }) => name === 'testmod'));
    for (const sample of sampleRunsIn(handout)) filled.remarks.push(...[(await whole.addSample(sample)) ?? []].flat());
    if (whole.cases === 0) filled.whyNoProgram = isLibrary ? doesNothingAlone : await whole.addOpening();
    if (whole.hidesSpaces) head.set([], 'defaults', { ignore: ['trailing-space'] });
    filled.warnings.push(...whole.warnings);
  } finally {
    await reference.runner.close();
  }
  const starter = await starterFor(source, files);
  if (starter) {
    writeFolder(folder, under('starter', starter));
    head.set([], 'starter', 'starter');
    const fault = await faultOf(starter, assignment, solution, options);
    if (fault) filled.warnings.push(`Mend ${join(folder, 'starter')} before you hand it out. ${fault}`);
  }
  head.save();
  return filled;
}

function stepFile({ title, cases }: FunctionStep, index: number): FileEntry {
  const name = `${String(index + 1).padStart(2, '0')}-${title.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.yaml`;
  const text = toYaml({ format: 1, step: stepLetters(index), title, points: 10, cases });
  return textFile(name, schemaLine('step') + text.replace(/(?<!cases:)\n(?= {2}- name:)/g, '\n\n'));
}

const isRecipe = (path: string): boolean => /^((gnu)?makefile|(package|tsconfig)\.json)$/i.test(basename(path));

/** Undefined where the solution cannot be read as code, or would be given away whole. */
async function starterFor(source: Source, used: SourceFile[]): Promise<FileEntry[] | undefined> {
  const { submission, language } = source;
  // A Makefile builds sources that nothing imports.
  const files = isRecipe(submission.program.main) ? await source.own() : used;
  const code = files.flatMap((file) => {
    const text = starterText(file, language);
    return text === undefined ? [] : [textFile(file.path, text)];
  });
  const recipes = submission.files.filter(
    ({ path, provided }) => isRecipe(path) && !provided && !/node_modules/.test(path),
  );
  const starter = [...code, ...recipes];
  return code.length === 0 || (await lackOfWork(new Source(submission, starter, parserFor))) ? undefined : starter;
}

/** What keeps the starter from being built or loaded. */
async function faultOf(
  starter: FileEntry[],
  assignment: Assignment,
  solution: Submission,
  options: RunOptions,
): Promise<string | undefined> {
  const files = solution.files.map((file) => starter.find(({ path }) => path === file.path) ?? file);
  const runner = await openProgram(buildOrder(assignment, { ...solution, files }), options);
  try {
    const { ending } = await runner.run(createJob(), () => undefined);
    return isFault(ending) && ['build', 'syntax'].includes(ending.kind) ? describeFault(ending).message : undefined;
  } finally {
    await runner.close();
  }
}
