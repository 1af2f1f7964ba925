import { specimen } from '../generate/sources.js';
import { type Assignment, type Case, type RunCase, runCases } from '../model/assignment.js';
import type { Job } from '../model/job.js';
import type { Ability } from '../model/language.js';
import type { BuildOrder } from '../model/platform.js';
import type { Submission } from '../model/submission.js';
import { jobFor } from '../play/play.js';
import { seeded } from '../support/random.js';
import { remembered } from '../support/remembered.js';

export type Need = Exclude<Ability, 'trace'>;

/** What a language must offer for a case to be run. Draws are left out: a program that ignores them just fails. */
export function needsOf(item: Case): Need[] {
  if (!('scripts' in item)) return 'tests' in item ? ['tests'] : [];
  const has = (record: object | undefined): boolean => Object.keys(record ?? {}).length > 0;
  const needs = item.scripts.flatMap(({ call, variables, calls, closesFiles, stages, now, test }): (Need | false)[] => [
    test !== undefined && 'tests',
    (call !== undefined || has(variables)) && 'calls',
    (call ?? []).some((statement) => 'named' in statement && has(statement.named)) && 'keywords',
    (call ?? []).some((statement) => 'code' in statement) && 'code',
    stages.some(({ raises }) => raises) && 'raises',
    has(calls) && 'standIns',
    closesFiles && 'closesFiles',
    now !== undefined && 'clock',
  ]);
  return [...new Set(needs)].filter((need) => need !== false);
}

export const canRun = (item: Case, abilities: Ability[]): boolean =>
  needsOf(item).every((need) => abilities.includes(need));

/** A reference module can do all but run tests and `code`. */
export const moduleAbilities: Ability[] = ['calls', 'keywords', 'raises', 'standIns', 'closesFiles', 'draws', 'clock'];

/** A whole class shares them. */
const shapesOf = remembered(({ scripts, generate }: RunCase): Job[] =>
  scripts.map((script) => {
    const values = Object.entries(generate?.values ?? {}).map(([target, source]) => ({
      target,
      value: specimen(source, seeded(target)),
    }));
    const call = script.call && [...values, ...script.call];
    const job = jobFor({ ...script, call, files: {} });
    return generate ? { ...job, inspect: (call ?? []).flatMap(({ target }) => target ?? []) } : job;
  }),
);

/** How to build a program for these steps. */
export function buildOrder(
  { steps, limits }: Assignment,
  { program, files }: Submission,
  extra: Job[] = [],
): BuildOrder {
  const cases = steps.filter((step) => step.program === program.name).flatMap(runCases);
  return {
    program,
    files,
    limits,
    jobs: [...cases.flatMap(shapesOf).filter(({ suite }) => !suite), ...extra],
    tests: false,
  };
}
