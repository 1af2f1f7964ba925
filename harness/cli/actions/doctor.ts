import { textFile } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import type { ProgramSpec } from '../../core/model/language.js';
import { messageOf } from '../../core/support/errors.js';
import { inert } from '../../core/support/text.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { lacksMemoryChecks } from '../../host/grading/memory-checks.js';
import { openProgram, type RunOptions } from '../../host/grading/open-program.js';
import { runOptions } from '../../host/grading/options.js';
import { sandboxObstacle } from '../../host/sandbox/isolation.js';
import { version } from '../../host/system/package.js';
import { languageOf, languages } from '../../languages/index.js';
import { findToolchain } from '../../languages/toolchains.js';
import { gradeOptions, type RunFlags } from '../options.js';

const limits = { cpuSeconds: 10, memoryMiB: 512, outputKiB: 64 };
const noChecks =
  'They are not looked for, so a program that has one may pass. It takes gcc 12 or later, with an address sanitizer\nthat can run here. On Debian 12, Ubuntu 24.04 or later: sudo apt-get install build-essential';

/** Tries the sandbox and each language. A language that fails sets the exit status only if the assignment needs it. */
export async function runDoctor(name: string | undefined, flags: RunFlags): Promise<void> {
  const programs =
    name === undefined
      ? Object.keys(languages).flatMap(emptyProgram)
      : (await loadAssignment(name, gradeOptions(flags, 'auto'))).programs.filter(
          (program, index, all) =>
            program.run || all.findIndex(({ language }) => language === program.language) === index,
        );
  say(`stepgrade ${version()}, Node ${process.versions.node}, ${process.platform} ${process.arch}\n`);
  const obstacle = flags.sandbox ? await sandboxObstacle() : undefined;
  const without = '"grade" and "worker" refuse to run, and "check" runs programs with all your rights.';
  if (flags.sandbox) report('The sandbox', obstacle && `${obstacle}\n\nUntil then, ${without}\n`);
  const options = await runOptions(gradeOptions(flags, 'auto'), []);
  let isFit = obstacle === undefined;
  for (const program of programs) {
    const problem = await tryLanguage(program, options).catch(messageOf);
    report(languageOf(program.language).title, problem);
    if (!problem && (await lacksMemoryChecks([program])))
      report(`Memory errors in ${languageOf(program.language).title}`, noChecks);
    isFit &&= name === undefined || problem === undefined;
  }
  if (!isFit) process.exitCode = 1;
}

function emptyProgram(language: string): ProgramSpec[] {
  const [extension] = languageOf(language).extensions;
  return extension ? [{ language, main: `main${extension}`, files: [] }] : [];
}

/** Builds and runs an empty program, which proves the tools and the hook. It need not compile. */
async function tryLanguage(wanted: ProgramSpec, options: RunOptions): Promise<string | undefined> {
  await findToolchain(options, wanted);
  const [program] = emptyProgram(wanted.language);
  if (!program) return undefined;
  const files = [textFile(program.main, '\n')];
  const runner = await openProgram({ program, files, limits, jobs: [], tests: false }, options);
  const { ending, stderr } = await runner.run(createJob(), () => undefined).finally(() => runner.close());
  const failed = ending.kind === 'limit' || (ending.kind === 'exited' && ending.status !== 0);
  return failed ? `It is installed, but an empty program fails here. ${stderr}`.trim() : undefined;
}

function report(subject: string, problem: string | undefined): void {
  say(problem ? `no   ${subject}\n${problem.replace(/^(?=.)/gm, '     ')}` : `yes  ${subject}`);
}

const say = (text: string): void => void process.stdout.write(`${inert(text)}\n`);
