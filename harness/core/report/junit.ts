import type { CaseResult, Result, StepResult } from '../model/result.js';
import { oneLine } from '../support/text.js';
import { caseLines } from './case-text.js';
import { type Markup, markup } from './markup.js';
import { messageFor, testsOf } from './options.js';

export function renderJunit(result: Result): string {
  const testcase = (step: StepResult, item: CaseResult, index: number): Markup => {
    // Advice must not turn a build red.
    const isAdvice = item.status === 'failed' && step.maxScore === 0 && result.maxScore > 0;
    const tag = isAdvice
      ? 'skipped'
      : { failed: 'failure', error: 'error', skipped: 'skipped', carried: 'system-out', passed: '' }[item.status];
    const message = tag !== 'system-out' && markup` message="${oneLine(messageFor(item))}"`;
    const outcome = tag && markup`<${tag}${message}>${caseLines(item, { verbose: true }).join('\n')}</${tag}>`;
    // GitLab drops a test whose name differs from another's only in symbols, so each is numbered.
    return markup`    <testcase classname="${result.assignment}.${step.id}" name="${index + 1}. ${oneLine(item.name)}" time="0">${outcome}</testcase>\n`;
  };
  const suite = (step: StepResult): Markup => {
    const tests = testsOf(step);
    const count = (status: string): number => tests.filter((item) => item.status === status).length;
    const failures = step.maxScore > 0 || result.maxScore === 0 ? count('failed') : 0;
    return markup`  <testsuite name="${step.id}: ${oneLine(step.title)}" tests="${tests.length}" failures="${failures}" errors="${count('error')}" skipped="${count('skipped') + count('failed') - failures}">
    <properties><property name="score" value="${step.score}"/><property name="maxScore" value="${step.maxScore}"/></properties>
${tests.map((item, index) => testcase(step, item, index))}  </testsuite>\n`;
  };
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${oneLine(result.title)}" time="${result.durationMs / 1000}">
${result.steps.map(suite)}</testsuites>\n`.text;
}
