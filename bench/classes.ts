import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { printTable, timed } from './measure.js';
import { type Peer, runPeer } from './peers.js';

export interface Bench {
  scratch: string;
  python: string;
  /** The file that `writeCases` made. */
  cases: string;
  peers: Peer[];
  stepgrade: string[];
}

const lookMs = 500;
const samples: Record<Peer, number> = { cold: 24, 'pexpect-fast': 24, pexpect: 2 };

export async function benchClasses(
  { scratch, python, cases, peers, stepgrade }: Bench,
  sizes: number[],
): Promise<void> {
  const input = (size: number): string => join(scratch, `class-${size}`);
  const write = (size: number): string[] => {
    const files = generatedClass(size).map(({ id, source }) => textFile(`${id}/guessing_game.py`, source));
    writeFolder(input(size), files);
    return files.map(({ path }) => join(input(size), path));
  };
  const results: { name: string; size: number; ms: number; peakMiB: number; again?: number }[] = [];
  for (const peer of peers)
    results.push({
      name: peer,
      size: samples[peer],
      ...(await runPeer(python, peer, cases, write(samples[peer]), lookMs)),
    });
  for (const size of sizes) {
    write(size);
    const [out, env] = [join(scratch, 'grades'), { XDG_CACHE_HOME: join(scratch, `cache-${size}`) }];
    const command = [...stepgrade, 'grade', 'guessing-game', input(size), '--out', out, '--python', python];
    const first = await timed(command, { lookMs, env });
    if (!first.stdout.startsWith(`${size} of ${size} `)) throw new Error(first.stdout);
    results.push({ name: 'stepgrade', size, ...first, again: (await timed(command, { env })).ms });
    rmSync(out, { recursive: true });
  }
  const rate = ({ size, ms }: { size: number; ms: number }): number => (1000 * size) / ms;
  const fast = results.find(({ name }) => name === 'pexpect-fast');
  printTable('A class, on all cores, once each', [
    ['', 'submissions', 's', 'a second', 'times pexpect-fast (target 5)', 'peak MiB', 'unchanged re-run, s'],
    ...results.map((row) => [
      row.name,
      row.size,
      (row.ms / 1000).toFixed(1),
      rate(row).toFixed(2),
      fast ? (rate(row) / rate(fast)).toFixed(2) : '',
      row.peakMiB.toFixed(0),
      row.again ? (row.again / 1000).toFixed(2) : '',
    ]),
  ]);
}
