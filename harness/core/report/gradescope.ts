import type { Result, StepResult } from '../model/result.js';
import { oneLine } from '../support/text.js';
import { caseLines } from './case-text.js';
import { type RenderOptions, remarkOn } from './options.js';
import { isLost, problemsOf } from './problems.js';
import { hasError } from './redact.js';
import { renderText } from './text.js';

/** A results.json that gives no grade, and says why. Gradescope needs a number, so the text must be plain about it. */
export function gradescopeNotice(text: string): string {
  const output = `NOT GRADED. The 0 is a placeholder, not your score.\n${text}`;
  return `${JSON.stringify({ score: 0, output, output_format: 'text', visibility: 'visible', extra_data: { graded: false } }, null, 2)}\n`;
}

export function renderGradescope(result: Result, { command }: RenderOptions): string {
  if (hasError(result)) return gradescopeNotice(`Please tell your instructor.\n\n${renderText(result, {})}`);
  const test = (step: StepResult, index: number): object => {
    const { costly } = problemsOf({ ...result, maxScore: 0, steps: [step] });
    const verdicts = step.cases.map(({ name, status }) => `${status.padEnd(8)}${oneLine(name)}`);
    const details = costly
      .slice(0, 3)
      .flatMap(({ item }) => [`Failed: ${oneLine(item.name)}`, ...caseLines(item, {}), '']);
    return {
      number: String(index + 1),
      name: `${step.id}: ${step.title}`,
      score: step.score,
      max_score: step.maxScore,
      status: step.cases.some(isLost) && step.maxScore > 0 ? 'failed' : 'passed',
      visibility: 'visible',
      output: [...(remarkOn(step) ? [`This step: ${remarkOn(step)}.`, ''] : []), ...details, ...verdicts].join('\n'),
    };
  };
  const results = {
    score: result.score,
    execution_time: Math.ceil(result.durationMs / 1000),
    output: renderText(result, { command }),
    // The default would read a program's text as HTML.
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
    extra_data: { graded: true, sandbox: result.sandbox },
    // Gradescope shows each test as passed or failed, so only `output` tells of a step that is marked by hand.
    tests: result.steps.filter(({ byHand }) => !byHand).map(test),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}
