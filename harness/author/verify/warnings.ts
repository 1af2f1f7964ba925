/** What is valid in a spec, but is hardly what its author meant. */

import { extname } from 'node:path';
import { type Need, needsOf } from '../../core/grade/abilities.js';
import type { Grader } from '../../core/grade/grader.js';
import {
  type Assignment,
  automaticSteps,
  type Case,
  isVague,
  programNames,
  type RunCase,
  runCases,
  type Step,
} from '../../core/model/assignment.js';
import { textOf } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import type { OpenReference } from '../../core/model/platform.js';
import type { Result } from '../../core/model/result.js';
import { appliesTo } from '../../core/rules/check.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf, oneLine } from '../../core/support/text.js';
import { unloadedSteps } from '../../host/files/load-assignment.js';
import { languageOf } from '../../languages/index.js';
import { passesWithoutNewline } from './last-newline.js';
import { trivialPasses } from './trivial.js';
import { whyNothingIsChecked } from './weak-cases.js';

const needs: Record<Need, string> = {
  calls: '"call" or "variables"',
  keywords: 'keyword arguments',
  code: '"code"',
  raises: '"raises"',
  standIns: '"calls"',
  closesFiles: '"closesFiles"',
  draws: '"draws"',
  clock: '"now"',
  tests: '"tests" or "suite"',
};

const newlineAdvice =
  'passes only when its input has no newline at the end, and plain "stdin" always has one. Write stdin: {exactly: TEXT} or stdin: {path: FILE}.';

export async function warningsOf(grader: Grader, verified?: Result): Promise<string[]> {
  const { assignment } = grader;
  const warnings = [...unloadedSteps(assignment), ...unusedPrograms(assignment), ...idleRules(assignment)];
  for (const step of automaticSteps(assignment)) {
    const words = await namesIn(await grader.referenceOf(step.program).open(), step);
    const failed = verified?.steps.find(({ id }) => id === step.id)?.cases.filter(({ status }) => status === 'failed');
    for (const item of step.cases) {
      const isFailed = 'scripts' in item && failed?.some(({ name }) => name === item.name);
      const found = [
        ...(isFailed && (await passesWithoutNewline(grader, step, item)) ? [newlineAdvice] : []),
        ...('scripts' in item ? [...weaknesses(item), ...strangeNames(item, words)] : []),
        ...skips(item, step, assignment),
      ];
      warnings.push(...found.map((text) => oneLine(`Step ${step.id}, "${item.name}" ${text}`)));
    }
  }
  const advice = 'Record more cases, or let "stepgrade suggest" find them.';
  return [...warnings, ...trivialPasses(assignment).map((warning) => `${warning} ${advice}`)];
}

const unusedPrograms = ({ programs, steps }: Assignment): string[] =>
  programNames(programs)
    .filter((name) => name && !steps.some(({ program }) => program === name))
    .map((name) => `No step grades the program ${name}.`);

const idleRules = ({ programs, steps }: Assignment): string[] =>
  steps.flatMap(({ id, rubric = [] }) =>
    rubric
      .filter(({ rule }) => rule && !programs.some(({ language }) => appliesTo(rule, language)))
      .map((item) => `Step ${id}, item ${item.id} is never suggested, as its rule is for another language.`),
  );

function weaknesses({ scripts, generate }: RunCase): string[] {
  const why = generate || scripts[0]?.test ? undefined : whyNothingIsChecked(scripts);
  return [
    ...(why ? [`checks nothing: ${why}`] : []),
    ...(scripts.some(({ draws }) => draws.some(isVague))
      ? [
          'draws from 1..10000, which "record" writes for a range that it does not know. If the true one differs, record it again with --draws.',
        ]
      : []),
  ];
}

const namingKeys = ['calls', 'variables'] as const;
const lastPart = (name: string): string => name.replace(/.*\./, '');

/** Every word of a solution's sources. A reference module has none, and is asked for the names that the step uses. */
async function namesIn({ runner, solution }: OpenReference, step: Step): Promise<Set<string> | undefined> {
  if (!solution) {
    const scripts = runCases(step).flatMap((item) => item.scripts);
    const inspect = scripts.flatMap((run) => namingKeys.flatMap((key) => Object.keys(run[key])));
    const { inspected } = await runner.run(createJob({ call: [], inspect }), () => undefined);
    // A dotted name may begin with a variable of the call.
    return new Set([...Object.keys(inspected), ...inspect.filter((name) => name.includes('.'))].map(lastPart));
  }
  const { extensions } = languageOf(solution.program.language);
  const sources = solution.files.filter(
    ({ path }) => extensions.includes(extname(path)) && !path.includes('node_modules/'),
  );
  return sources.length > 0
    ? new Set(sources.flatMap(({ data }) => textOf(data).match(/[\p{L}\d_$]+/gu) ?? []))
    : undefined;
}

/** A misspelt name under these two keys fails nothing, so no run shows it. */
function strangeNames({ scripts }: RunCase, words: Set<string> | undefined): string[] {
  if (!words) return [];
  return namingKeys.flatMap((key) =>
    [...new Set(scripts.flatMap((run) => Object.keys(run[key])))]
      .filter((name) => !words.has(lastPart(name)))
      .map(
        (name) => `has ${name} under "${key}", but the reference has no such name.${didYouMean(lastPart(name), words)}`,
      ),
  );
}

function skips(item: Case, step: Step, { programs }: Assignment): string[] {
  const ids = new Set(programs.filter(({ name }) => name === step.program).map(({ language }) => language));
  return [...ids].flatMap((id) => {
    const { title, abilities } = languageOf(id);
    const lacking = needsOf(item).filter((need) => !abilities.includes(need));
    const why = 'rule' in item && !appliesTo(item.rule, id) ? 'this rule' : listOf(lacking.map((need) => needs[need]));
    return why ? [`is skipped for ${title}, which cannot be graded with ${why}.`] : [];
  });
}
