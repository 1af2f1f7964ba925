import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa, type ResultPromise } from 'execa';
import { onTestFinished } from 'vitest';
import type { Member } from '../../fixtures/class.js';
import { bin } from './cli.js';
import { scratch } from './scratch.js';

export const classFolder = (members: Member[]): string =>
  scratch(Object.fromEntries(members.map(({ id, source }) => [`${id}/guessing_game.py`, source])));

export const gradesIn = (out: string): Record<string, string>[] =>
  parse(readFileSync(join(out, 'grades.csv')), { bom: true, columns: true });

export interface Running {
  child: ResultPromise;
  /** Resolves once the process has printed this, and rejects if it ends first. */
  says(pattern: RegExp): Promise<void>;
}

/** Starts a program that is killed when the test ends. The default is the built command. */
export function start(args: string[], program?: string, env: Record<string, string> = {}): Running {
  const child = execa(program ?? process.execPath, program ? args : [bin, ...args], { all: true, reject: false, env });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  let output = '';
  child.all.on('data', (chunk) => {
    output += chunk;
  });
  const says = (pattern: RegExp): Promise<void> =>
    new Promise((resolve, reject) => {
      const look = (): void => void (pattern.test(output) && resolve());
      child.all.on('data', look);
      look();
      void child.then(() => reject(new Error(`It ended without saying ${pattern}:\n${output}`)));
    });
  return { child: child as unknown as ResultPromise, says };
}
