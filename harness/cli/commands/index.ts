import type { Command } from 'commander';
import { checkCommand } from './check.js';
import { gradeCommand } from './grade.js';
import { listCommand } from './list.js';
import { playCommand } from './play.js';
import { verifyCommand } from './verify.js';
import { workerCommand } from './worker.js';

/** A command loads its action only when it runs, which keeps `--help` quick. */
export const commands: ((program: Command) => void)[] = [
  checkCommand,
  gradeCommand,
  listCommand,
  playCommand,
  verifyCommand,
  workerCommand,
];
