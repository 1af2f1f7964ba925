import { selectCases } from '../../core/grade/select.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { CaseResult } from '../../core/model/result.js';
import { renderJson } from '../../core/report/index.js';
import { traceData, traceTable } from '../../core/report/trace-text.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf, oneLine } from '../../core/support/text.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { check } from '../../host/grading/check.js';
import { languages } from '../../languages/index.js';
import { type GradeFlags, gradeOptions } from '../options.js';
import { say } from '../progress.js';

export interface TraceFlags extends GradeFlags {
  case: string;
  step?: string;
  format: 'text' | 'json';
  showHidden?: boolean;
}

const mostListed = 5;

function chosenCase(assignment: Assignment, flags: TraceFlags): { steps: string[]; case: string } {
  const selected = selectCases(assignment, { case: flags.case, steps: flags.step ? [flags.step] : undefined });
  const found = selected.flatMap(({ step, cases }) => cases.map((item) => ({ step, item })));
  const { step, item } = found[0] as (typeof found)[number];
  if (found.length > 1) {
    const some = found.slice(0, mostListed).map((each) => `"${each.item.name}" in step ${each.step.id}`);
    throw new UsageError(`${found.length} cases fit, such as ${listOf(some)}. Name one with --case and --step.`);
  }
  if (item.hidden && !flags.showHidden) throw new UsageError(`"${item.name}" is hidden, so it has no trace.`);
  if (!('scripts' in item)) throw new UsageError(`"${item.name}" is not one run of the program, so it has no trace.`);
  return { steps: [step.id], case: item.name };
}

export async function runTrace(name: string, path: string, flags: TraceFlags): Promise<void> {
  const assignment = await loadAssignment(name);
  const chosen = chosenCase(assignment, flags);
  const options = { ...gradeOptions(flags, 'auto'), ...chosen, traceSteps: chosen.steps };
  const result = await check(assignment, path, options);
  const { name: title, status, message, trace } = result.steps.flatMap(({ cases }) => cases)[0] as CaseResult;
  if (result.sandbox === 'none') say('The program ran with no sandbox, so with all your rights.');
  if (!trace) {
    const able = Object.entries(languages).filter(([, { abilities }]) => abilities.includes('trace'));
    throw new UsageError(
      able.some(([id]) => id === result.language)
        ? oneLine(`No line of the program ran in "${title}", so it has no trace. ${message ?? ''}`).trim()
        : `Only programs in ${listOf(able.map(([, language]) => language.title))} can be traced.`,
    );
  }
  const verdict = oneLine(`"${title}" ${status === 'failed' ? 'fails' : 'passes'}. ${message ?? ''}`).trim();
  const table = (): string => `${traceTable(trace, process.stdout.columns || 120)}\n${verdict}\n`;
  process.stdout.write(flags.format === 'json' ? renderJson(traceData(trace)) : table());
}
