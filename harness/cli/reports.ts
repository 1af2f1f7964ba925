import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Result, StepResult } from '../core/model/result.js';
import { githubSummary } from '../core/report/github.js';
import { gradescopeNotice } from '../core/report/gradescope.js';
import { type Format, formats, renderResult } from '../core/report/index.js';
import type { RenderOptions } from '../core/report/options.js';
import { hasError, redact } from '../core/report/redact.js';
import { codeOf, UsageError } from '../core/support/errors.js';
import { didYouMean } from '../core/support/suggest.js';
import { inert, listOf } from '../core/support/text.js';

export interface Destination {
  format: Format;
  file: string | undefined;
}

/** Reads `--format NAME[=FILE]`. `--output` names the file of a format that has none. */
export function destinationsOf(given: string[] = ['text'], outputs: string[] = []): Destination[] {
  const files = [...outputs];
  const names = Object.keys(formats);
  const destinations = given.map((text): Destination => {
    const [name = '', file] = text.split(/=(.+)/s);
    if (!names.includes(name))
      throw new UsageError(`There is no format "${name}".${didYouMean(name, names)} The formats are ${listOf(names)}.`);
    return { format: name as Format, file: file ?? files.shift() };
  });
  if (files.length > 0 || new Set(destinations.map(({ file }) => file)).size < destinations.length) {
    throw new UsageError(
      'Each format needs a file of its own, and one can go to the screen. For example: --format text --format junit=report.xml',
    );
  }
  return destinations;
}

export const wantsColour = (): boolean =>
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export function writeOutput(file: string, data: string | Uint8Array): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, data);
  } catch (error) {
    throw new UsageError(`${file} cannot be written (${codeOf(error)}). Choose another path.`);
  }
}

export function writeReports(result: Result, destinations: Destination[], options: RenderOptions): void {
  for (const { format, file } of destinations) {
    if (file) writeOutput(file, renderResult(result, format, options));
    else process.stdout.write(renderResult(result, format, { ...options, colour: wantsColour() }));
    const summary = format === 'github' && process.env.GITHUB_STEP_SUMMARY;
    if (summary) appendFileSync(summary, githubSummary(options.showHidden ? result : redact(result), options));
  }
  if (destinations.every(({ file }) => file)) {
    const score = hasError(result) ? 'No grade' : `${result.score} of ${result.maxScore}`;
    process.stderr.write(`${score}. Wrote ${listOf(destinations.map(({ file }) => String(file)))}.\n`);
  }
}

/** Gradescope shows students nothing but its results file, so that must say why there is no grade. */
export function writeRefusal(reason: string, destinations: Destination[]): void {
  for (const { format, file } of destinations)
    if (format === 'gradescope' && file) writeOutput(file, gradescopeNotice(inert(reason)));
}

export function exitStatus(result: Result, minScore?: number): number {
  // A slip fails even where it costs nothing, and with no points at stake, as when one case of advice is run, the cases decide.
  const counts = (step: StepResult): boolean => result.maxScore === 0 || (step.maxScore > 0 && minScore === undefined);
  const fails = result.steps.some((step) => counts(step) && step.cases.some(({ status }) => status === 'failed'));
  return hasError(result) ? 3 : Number(result.score < (minScore ?? result.maxScore) || fails);
}
