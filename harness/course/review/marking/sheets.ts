import { messageOf } from '../../../core/support/errors.js';
import { oneLine } from '../../../core/support/text.js';
import { finishBeforeExit } from '../../../host/system/cleanup.js';
import type { GradedClass } from '../../decisions/graded-class.js';

const restMs = 3000;

/** Gives the function to call after a mark. No key waits for the sheets: they are written once keys rest, and at the end. */
export function sheetsFollowing(graded: GradedClass): () => void {
  let timer: NodeJS.Timeout | undefined;
  const write = async (): Promise<void> => {
    clearTimeout(timer);
    timer = undefined;
    const remarks = await graded.republish().then(
      ({ published }) => published?.setAside ?? [],
      (error: unknown) => [`The marks are saved, but the sheets are not written: ${messageOf(error)}`],
    );
    for (const remark of remarks) process.stderr.write(`${oneLine(remark)}\n`);
  };
  let writing = Promise.resolve();
  finishBeforeExit(() => (timer ? write() : writing));
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      writing = write();
    }, restMs);
  };
}
