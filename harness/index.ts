/** The library. Whatever is exported here is kept in every later release. */

import type { Assignment as Loaded } from './core/model/assignment.js';
import type { Result } from './core/model/result.js';
import { renderResult as render } from './core/report/index.js';
import { loadAssignment as load } from './host/files/load-assignment.js';
import { check as checkPath } from './host/grading/check.js';

export type { Io, Reference } from '../reference/seam.js';
export type { CaseResult, Result, StepResult } from './core/model/result.js';

/** A loaded assignment. Only these fields are public. */
export interface Assignment {
  readonly name: string;
  readonly title: string;
}

export interface CheckOptions {
  /** Only these steps, by id. */
  steps?: string[];
  /** Only the cases with this name, or with this in their name. */
  case?: string;
  /** Makes other generated cases than the usual ones. */
  seed?: number;
  /** False turns follow-through marks off. */
  followThrough?: boolean;
  /** `auto`, the default, uses bubblewrap where it works. `required` rejects where it does not. */
  sandbox?: 'auto' | 'required' | 'off';
  /** The Python to use, by name or path. */
  python?: string;
}

/** Loads a bundled assignment by its name, or any other by its folder. `options` are for listing the tests of its suites. */
export function loadAssignment(nameOrFolder: string, options: CheckOptions = {}): Promise<Assignment> {
  return load(nameOrFolder, { python: options.python, sandbox: options.sandbox });
}

/** Grades a file, folder or zip. The result holds the details of hidden cases too. */
export async function check(assignment: Assignment, path: string, options: CheckOptions = {}): Promise<Result> {
  if (!Array.isArray((assignment as Loaded | undefined)?.steps))
    throw new TypeError('check needs an assignment from "await loadAssignment(name)".');
  const { steps, case: name, seed, followThrough, sandbox, python } = options;
  return checkPath(assignment as Loaded, path, { steps, case: name, seed, followThrough, sandbox, python });
}

/** The result as a report. Hidden cases show only their name and verdict, unless `showHidden` is set. */
export function renderResult(
  result: Result,
  format: 'text' | 'json' | 'html' | 'junit' | 'tap' | 'gradescope' | 'github' | 'classroom50' = 'text',
  options: { colour?: boolean; verbose?: boolean; showHidden?: boolean } = {},
): string {
  const { colour, verbose, showHidden } = options;
  return render(result, format, { colour, verbose, showHidden });
}
