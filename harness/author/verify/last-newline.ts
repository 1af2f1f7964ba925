import { backgroundOf } from '../../core/grade/background.js';
import type { Grader } from '../../core/grade/grader.js';
import { runCase } from '../../core/grade/run-cases.js';
import { byItself, isClean } from '../../core/grade/verdict.js';
import { type RunCase, type Script, type Step, stdinText } from '../../core/model/assignment.js';
import { bytesOf } from '../../core/model/file.js';

const isTyped = ({ stdin }: Script): boolean => Array.isArray(stdin) && stdin.length > 0;

/** Whether the reference, which fails this case, passes it when `stdin` has no newline at its end. */
export async function passesWithoutNewline(grader: Grader, step: Step, item: RunCase): Promise<boolean> {
  const { scripts } = item;
  if (!scripts.some(isTyped)) return false;
  const { runner, solution } = await grader.referenceOf(step.program).open();
  const cut = scripts.map((run) => (isTyped(run) ? { ...run, stdin: bytesOf(stdinText(run).slice(0, -1)) } : run));
  const program = { runner, background: backgroundOf(grader.assignment, solution, grader.platform.parserFor) };
  return isClean(await runCase({ ...item, scripts: cut }, program, byItself));
}
