/** The entry point of a grading process. It takes one task at a time from its parent. */

import { openGrader } from '../../host/grading/open-grader.js';
import { optimizeLater } from '../../host/system/v8-flags.js';
import type { Done, Work } from '../backend.js';
import { replaying } from '../grading/replaying.js';
import { replyOf, type Setup, type Task } from './messages.js';

interface Ready {
  grade(work: Work): Promise<Done>;
  close(): Promise<void>;
}

let ready: Promise<Ready> | undefined;

async function prepare({ assignment, options, secrets, isolation }: Setup): Promise<Ready> {
  const grader = await openGrader(assignment, { ...options, jobs: 1 }, secrets, { isolation });
  return { grade: await replaying(grader, options), close: () => grader.close() };
}

async function grade({ setup, work }: Task): Promise<Done> {
  if (setup) {
    await (await ready?.catch(() => undefined))?.close();
    ready = prepare(setup);
  }
  return (await (ready as Promise<Ready>)).grade(work);
}

optimizeLater(15_000);
// Exiting runs the handlers that remove processes and scratch folders.
for (const event of ['disconnect', 'SIGHUP', 'SIGINT', 'SIGTERM', 'error']) process.on(event, () => process.exit());
process.on('message', async (task: Task) => process.send?.(await replyOf(grade(task))));
