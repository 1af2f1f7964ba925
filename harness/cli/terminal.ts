import { createInterface } from 'node:readline';
import type { Job } from '../core/model/job.js';
import type { Recording, Runner } from '../core/model/recording.js';

/** Runs a job with a person as the player. The end of input stops the program where it waits. */
export async function playInTerminal(runner: Runner, job: Job): Promise<Recording> {
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  try {
    const recording = await runner.run(job, async (printed) => {
      process.stdout.write(printed);
      const { value, done } = await lines.next();
      // A terminal shows what is typed by itself.
      if (done || !process.stdin.isTTY) process.stdout.write(`${value ?? ''}\n`);
      return done ? undefined : { line: value };
    });
    if (recording.ending.kind !== 'waiting') process.stdout.write(recording.turns.at(-1)?.printed ?? '');
    return recording;
  } finally {
    input.close();
  }
}
