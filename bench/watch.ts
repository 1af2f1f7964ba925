import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { settleMs } from '../harness/cli/watch.js';
import { packageFile } from '../harness/host/system/package.js';
import { type Bench, commandOf } from './bench.js';
import { msOf, sideBySide, timed } from './measure.js';
import { type Figure, ratios } from './table.js';

/** While a student reads the report, the watcher gets ready for the next. That must not slow the fresh check. */
const readingMs = 500;

/** From a save to its report under `--watch`, less the fixed wait for the editor, against a fresh check. */
export async function benchWatch({ scratch, python, builds, rounds = 21 }: Bench): Promise<Figure[]> {
  const folder = join(scratch, 'watched');
  cpSync(packageFile('fixtures', 'guessing-game', 'correct'), folder, { recursive: true });
  const command = [...commandOf(builds[0]), 'check', 'guessing-game', folder, '--python', python];
  const env = { XDG_CACHE_HOME: join(scratch, 'cache') };
  await timed(command, { env });
  const watcher = execa(process.execPath, [...command.slice(1), '--watch'], { env, all: true, reject: false });
  const lines = watcher.iterable({ from: 'all' });
  const report = async (): Promise<void> => {
    let text = '';
    while (!text.includes('Watching for changes')) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`The watcher ended:\n${text}`);
      text += `${value}\n`;
    }
    if (!text.includes('100 of 100')) throw new Error(text);
  };
  const save = async (): Promise<{ ms: number }> => {
    const started = performance.now();
    appendFileSync(join(folder, 'guessing_game.py'), '# Saved again.\n');
    await report();
    const ms = performance.now() - started - settleMs;
    await setTimeout(readingMs);
    return { ms };
  };
  try {
    await report();
    await setTimeout(readingMs);
    const [warm, fresh] = await sideBySide(rounds, [save, () => timed(command, { env })]);
    return [
      { name: 'watch: ms of a later check', values: msOf(warm) },
      { name: 'watch: share of a fresh check', values: ratios(msOf(warm), msOf(fresh)), goal: 'at most 0.5' },
    ];
  } finally {
    watcher.kill();
    await watcher;
  }
}
