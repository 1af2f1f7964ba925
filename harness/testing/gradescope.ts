import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Results } from '../author/export/late-results.js';
import { stepgrade } from './cli.js';
import { scratch } from './scratch.js';

interface Autograder {
  root: string;
  handIn(files: Record<string, string | Buffer>): void;
  results(): Results;
  /** Hands the files in, runs the autograder and reads its results. */
  run(files: Record<string, string | Buffer>, env?: Record<string, string>): Promise<Results>;
}

/** A scratch copy of Gradescope's layout, with the bundle that these flags export. */
export async function autograder(assignment: string, ...flags: string[]): Promise<Autograder> {
  const root = scratch();
  chmodSync(root, 0o755);
  await stepgrade(['export', 'gradescope', assignment, '--out', join(root, 'a.zip'), ...flags]);
  await execa('unzip', ['a.zip', '-d', 'source'], { cwd: root });
  cpSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
  mkdirSync(join(root, 'submission'));
  const handIn: Autograder['handIn'] = (files) => {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(root, 'submission', path), text);
  };
  const results = (): Results => JSON.parse(readFileSync(join(root, 'results/results.json'), 'utf8'));
  const run: Autograder['run'] = async (files, env = {}) => {
    handIn(files);
    await execa(join(root, 'run_autograder'), { cwd: root, env, reject: false });
    return results();
  };
  return { root, handIn, results, run };
}
