import type { Command } from 'commander';
import { startCheck } from '../start-check.js';
import { adjustCommand } from './adjust.js';
import { auditCommand } from './audit.js';
import { checkCommand } from './check.js';
import { courseCommand } from './course.js';
import { doctorCommand } from './doctor.js';
import { exportCommand } from './export.js';
import { feedbackCommand } from './feedback.js';
import { gradeCommand } from './grade.js';
import { importCommand } from './import.js';
import { initCommand } from './init.js';
import { listCommand } from './list.js';
import { markCommand } from './mark.js';
import { playCommand } from './play.js';
import { recordCommand } from './record.js';
import { reviewCommand } from './review.js';
import { similarCommand } from './similar.js';
import { suggestCommand } from './suggest.js';
import { traceCommand } from './trace.js';
import { verifyCommand } from './verify.js';
import { workerCommand } from './worker.js';

/** A command loads its action only when it runs, which keeps `--help` quick. */
export const commands: ((program: Command) => void)[] = [
  // The script dist/check.js reads the command line for itself.
  (program) => checkCommand(program).action(startCheck),
  traceCommand,
  listCommand,
  playCommand,
  gradeCommand,
  reviewCommand,
  markCommand,
  adjustCommand,
  similarCommand,
  feedbackCommand,
  courseCommand,
  workerCommand,
  initCommand,
  importCommand,
  recordCommand,
  verifyCommand,
  auditCommand,
  suggestCommand,
  exportCommand,
  doctorCommand,
];
