import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import type { SavedView } from '../harness/course/review/shapes.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { type Bench, commandOf } from './bench.js';
import { timed } from './measure.js';
import type { Figure } from './table.js';

const size = 300;
/** It changes every student's feedback, so no decision is more work. */
const make = { step: 'A', drop: 'one letter' };

/** Runs `stepgrade review` for as long as `work` needs its address. */
export async function whileReviewing<T>(build: string, flags: string[], work: (url: string) => Promise<T>): Promise<T> {
  const [node = '', ...args] = commandOf(build);
  const server = spawn(node, [...args, 'review', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit');
  try {
    const url = /http:\S+/.exec(String(await Promise.race([once(server.stdout, 'data'), ended])))?.[0];
    if (!url) throw new Error('"stepgrade review" did not start.');
    return await work(url);
  } finally {
    server.kill();
    await ended;
  }
}

/** From the page's request to save a decision until it has the class again, with every sheet and page written. */
export async function benchReview({ scratch, python, builds: [build = ''], rounds = 5 }: Bench): Promise<Figure[]> {
  const [input, out] = [join(scratch, 'review-class'), join(scratch, 'review-grades')];
  writeFolder(
    input,
    generatedClass(size).map(({ id, source }) => textFile(`${id}/guessing_game.py`, source)),
  );
  await timed([...commandOf(build), 'grade', 'guessing-game', input, '--out', out, '--python', python]);
  return whileReviewing(build, [out], async (url) => {
    const ask = async (name: string, body?: object): Promise<unknown> => {
      const response = await fetch(
        url.replace('/?', `/api/${name}?`),
        body && { method: 'POST', body: JSON.stringify(body) },
      );
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    };
    const values: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const started = performance.now();
      const { id } = (await ask('save', { make })) as SavedView;
      await ask('class');
      values.push((performance.now() - started) / 1000);
      await ask('save', { undo: id });
    }
    return [{ name: `class of ${size}: a decision in review, s`, values, goal: 'at most 2' }];
  });
}
