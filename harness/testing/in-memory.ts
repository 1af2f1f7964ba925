/** Grading with no process: the program is a function, as a reference module is. */

import { stringify } from 'yaml';
import type { Reference } from '../../reference/seam.js';
import { explain } from '../core/feedback/explain.js';
import { Grader } from '../core/grade/grader.js';
import type { Assignment } from '../core/model/assignment.js';
import { bytesOf, textFile } from '../core/model/file.js';
import type { Graded } from '../core/model/graded.js';
import type { ProgramSpec } from '../core/model/language.js';
import type { Platform } from '../core/model/platform.js';
import type { Runner } from '../core/model/recording.js';
import type { Result } from '../core/model/result.js';
import { moduleRunner } from '../core/play/module-runner.js';
import { parseAssignment } from '../core/spec/parse.js';
import type { SpecFile } from '../core/spec/yaml-file.js';
import { parserFor } from '../host/syntax/parser.js';
import { languages } from '../languages/index.js';

export interface StepData {
  points?: number;
  cases: object[];
}

/** An assignment of these steps, named A, B and so on. Cases without a name are numbered. */
export function assignmentOf(steps: StepData[], settings: object = {}): Assignment {
  const file = (path: string, data: object): SpecFile => ({
    path,
    shownAs: path,
    data: bytesOf(stringify({ format: 1, title: 'Lab', ...data })),
  });
  const stepFiles = steps.map(({ cases, ...rest }, index) => {
    const named = cases.map((item, at) => ({ name: `case ${at + 1}`, ...item }));
    return file(`${index}.yaml`, { step: String.fromCharCode(65 + index), points: 10, ...rest, cases: named });
  });
  const head = file('assignment.yaml', {
    programs: [{ language: Object.keys(languages)[0], main: 'main' }],
    ...settings,
  });
  return parseAssignment('/lab', head, stepFiles, { file: () => undefined, folder: () => undefined });
}

/** The program's source is the function's own text, unless it is given. */
export const gradeInMemory = (assignment: Assignment, program: Reference, source = String(program)): Promise<Result> =>
  gradeRunner(assignment, moduleRunner(program), source);

export const gradeRunner = (assignment: Assignment, runner: Runner, source: string): Promise<Result> =>
  gradedOf(assignment, runner, source).then(explain);

export function gradedOf(assignment: Assignment, runner: Runner, source = 'main()'): Promise<Graded> {
  const absent = (): Promise<never> => Promise.reject(new Error('There is no reference in memory.'));
  const platform: Platform = {
    sandbox: 'none',
    open: async () => runner,
    openReference: absent,
    parserFor,
  };
  const program = assignment.programs[0] as ProgramSpec;
  const submission = { program, files: [textFile(program.main, source)], repairs: [] };
  return new Grader(assignment, { starter: [], provided: [] }, platform).grade(submission);
}

/** A program that prints these texts, and reads a line between each two. */
export const printing =
  (...texts: string[]): Reference =>
  (io) => ({
    async main() {
      for (const [index, text] of texts.entries()) await (index < texts.length - 1 ? io.ask(text) : io.print(text));
    },
  });
