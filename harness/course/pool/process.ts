/** The entry point of a grading process. It takes one task at a time from its parent. */
import type { Grader } from '../../core/grade/grader.js';
import type { Result } from '../../core/model/result.js';
import { openGrader } from '../../host/grading/open-grader.js';
import { replyOf, type Task } from './messages.js';

let grader: Promise<Grader> | undefined;

async function grade({ setup, submission }: Task): Promise<Result> {
  if (setup) {
    await (await grader?.catch(() => undefined))?.close();
    grader = openGrader(setup.assignment, { ...setup.options, jobs: 1 }, setup.secrets);
  }
  return (await (grader as Promise<Grader>)).grade(submission);
}

// Exiting runs the handlers that remove processes and scratch folders.
for (const event of ['disconnect', 'SIGHUP', 'SIGINT', 'SIGTERM', 'error']) process.on(event, () => process.exit());
process.on('message', async (task: Task) => process.send?.(await replyOf(grade(task))));
