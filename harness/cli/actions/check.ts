import { statSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { BrokenCase } from '../../core/compare/pattern-limit.js';
import type { Hang } from '../../core/grade/program-grading.js';
import { placeOf } from '../../core/report/options.js';
import { Ungradable } from '../../core/submission/errors.js';
import { UsageError } from '../../core/support/errors.js';
import { loadAssignment, unloadedSteps } from '../../host/files/load-assignment.js';
import { Checker } from '../../host/grading/check.js';
import { typedPath } from '../../host/system/typed-path.js';
import { type GradeFlags, gradeOptions } from '../options.js';
import { say } from '../progress.js';
import { destinationsOf, exitStatus, writeRefusal, writeReports } from '../reports.js';

interface Flags extends GradeFlags {
  step?: string[];
  case?: string;
  verbose?: boolean;
  watch?: boolean;
  format?: string[];
  output?: string[];
  minScore?: number;
  showHidden?: boolean;
  unprivileged?: boolean;
}

export async function runCheck(name: string, path: string, flags: Flags): Promise<void> {
  const destinations = destinationsOf(flags.format, flags.output);
  const assignment = await loadAssignment(name, gradeOptions(flags, 'auto'));
  for (const warning of unloadedSteps(assignment)) say(warning);
  const options = {
    ...gradeOptions(flags, flags.unprivileged ? 'unprivileged' : 'auto'),
    steps: flags.step,
    case: flags.case,
  };
  const kept = [
    flags.seed !== undefined && `--seed ${flags.seed}`,
    !flags.followThrough && '--no-follow-through',
    flags.python && !process.env.STEPGRADE_COMMAND && `--python ${typedPath(flags.python)}`,
  ];
  const launcher =
    process.env.STEPGRADE_COMMAND ?? `${process.env.npm_command ? 'npx ' : ''}stepgrade check ${typedPath(name)}`;
  const command = [launcher, path !== '.' && typedPath(path), ...kept].filter(Boolean).join(' ');
  let hasHung = false;
  // Each case that hangs takes its whole time, and the student can begin to look meanwhile.
  const onHang = ({ step, name: title, at }: Hang): void => {
    if (hasHung) return;
    hasHung = true;
    say(`Step ${step}, "${title}" did not end${at ? `, and was stopped at ${placeOf(at)}` : ''}. Checking the rest…`);
  };
  const checker = new Checker(assignment, { ...options, onHang });
  const once = async (): Promise<void> => {
    hasHung = false;
    const result = await checker.check(path).catch(async (error: unknown) => {
      if (error instanceof Ungradable || error instanceof BrokenCase) writeRefusal(error.message, destinations);
      else if (error instanceof UsageError) {
        const result = await (await import('../check-without-tools.js')).checkWithoutTools(assignment, path, {
          ...options,
          onHang,
        });
        if (result) return result;
      }
      throw error;
    });
    if (result.sandbox === 'none') say('The program ran with no sandbox, so with all your rights.');
    const folder = relative(
      process.env.GITHUB_WORKSPACE ?? '.',
      statSync(path).isDirectory() ? path : dirname(path),
    ).replaceAll(sep, '/');
    writeReports(result, destinations, { verbose: flags.verbose, showHidden: flags.showHidden, command, folder });
    process.exitCode = exitStatus(result, flags.minScore);
  };
  if (!flags.watch) return once().finally(() => checker.close());
  const written = destinations.flatMap(({ file }) => (file ? [basename(file)] : []));
  await (await import('../watch.js')).watchFiles(path, written, once, () => checker.getReady());
}
