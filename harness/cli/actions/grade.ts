import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';
import { type GradeRequest, gradeClass, type Watcher } from '../../course/grading/grade-class.js';
import { exitStatusOf, summaryOf } from '../../course/grading/summary.js';
import { zoneFlag } from '../../course/time/clock.js';
import { readTime } from '../../course/time/typed.js';
import { loadAssignment, unloadedSteps } from '../../host/files/load-assignment.js';
import { type GradeFlags, gradeOptions } from '../options.js';
import { Progress, say } from '../progress.js';

type Flags = GradeFlags & Omit<GradeRequest, 'assignment' | 'options' | 'input'>;

const watcher: Watcher = {
  say,
  begin(total) {
    const progress = new Progress(total);
    return (line) => progress.advance(line);
  },
};

export async function runGrade(name: string, input: string | undefined, flags: Flags): Promise<void> {
  const assignment = await loadAssignment(name, gradeOptions(flags, 'auto'));
  for (const warning of unloadedSteps(assignment)) say(warning);
  if (flags.column && !flags.gradebook)
    throw new UsageError('--column names a column of the gradebook, so it needs --gradebook FILE.');
  if (flags.student !== undefined && !(flags.add && input && flags.student))
    throw new UsageError('--student names the student whose work is added, so it needs an id, their file and --add.');
  const { time, problem } = flags.time === undefined ? {} : readTime(flags.time);
  if (problem) throw new UsageError(`--time: ${problem}`);
  const options = gradeOptions(flags, 'required');
  const outcome = await gradeClass({ ...flags, assignment, options, input, time, zone: zoneFlag(flags.zone) }, watcher);
  process.stdout.write(`${summaryOf(outcome).map(oneLine).join('\n')}\n`);
  process.exitCode = exitStatusOf(outcome);
}
