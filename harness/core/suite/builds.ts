/** Tests are built with the program, once for each set of files, so shown ones never meet what was made of hidden ones. */
import { dirname, extname } from 'pathe';
import { languageOf } from '../../languages/index.js';
import type { FileChanges, FileEntry } from '../model/file.js';
import type { BuildOrder, OpenProgram } from '../model/platform.js';
import type { Runner } from '../model/recording.js';
import { lazily } from '../play/lazy-runner.js';
import { sameFiles } from '../protocol/attempt.js';
import { withProvided } from '../submission/provided.js';

const stemOf = (path: string): string => path.slice(0, path.length - extname(path).length);

/** The program among a suite's files, without the student's settings and whatever could be loaded in place of those files. */
function withSuiteFiles({ program, files }: BuildOrder, laid: FileEntry[]): FileEntry[] {
  const { suites, extensions } = languageOf(program.language);
  const isSource = (path: string): boolean => extensions.includes(extname(path));
  const sources = laid.map(({ path }) => path).filter(isSource);
  const own = [program.main, ...program.files];
  const isOfTests = (folder: string): boolean =>
    sources.some((path) => dirname(path) === folder) && !own.some((path) => path.startsWith(`${folder}/`));
  const isInTheWay = (path: string): boolean =>
    suites?.isSetting(path) ||
    (path === `${dirname(path)}/${suites?.packageFile}`.replace('./', '') && isOfTests(dirname(path))) ||
    (isSource(path) && sources.map(stemOf).some((stem) => stemOf(path) === stem || path.startsWith(`${stem}/`)));
  const kept = files.filter(({ path, provided }) => provided || own.includes(path) || !isInTheWay(path));
  return withProvided({ program, files: kept, repairs: [] }, laid).files;
}

/** Opens a program so that each job with a `suite` gets the build that it needs. */
export async function withSuiteBuilds(order: BuildOrder, open: OpenProgram): Promise<Runner> {
  // With no jobs of its own, it may be opened only for suites.
  const plain = order.jobs.length > 0 || order.tests ? await open(order) : lazily(() => open(order));
  const builds: { key: string; changes: FileChanges; runner: Runner }[] = [];
  return {
    run(job, player, reference) {
      if (!job.suite) return plain.run(job, player, reference);
      const [{ tests: _, ...suite }, changes] = [job.suite, job.files];
      const key = JSON.stringify(suite);
      let build = builds.find((other) => other.key === key && sameFiles(other.changes, changes));
      if (!build) {
        const laid = Object.entries(changes).flatMap(([path, data]) => (data ? [{ path, data, provided: true }] : []));
        const runner = lazily(() => open({ ...order, suite, files: withSuiteFiles(order, laid), jobs: [] }));
        build = { key, changes, runner };
        builds.push(build);
      }
      return build.runner.run({ ...job, files: {} }, player, reference);
    },
    async close() {
      await Promise.all([plain, ...builds.map(({ runner }) => runner)].map((runner) => runner.close()));
    },
  };
}
