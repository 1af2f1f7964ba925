import { built, shell } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { insideRoot } from '../../host/sandbox/bubblewrap.js';
import { packageFile } from '../../host/system/package.js';
import { discover } from './discover.js';
import { findPython, needPytest } from './find.js';
import { providedPaths } from './provided.js';

const hook = packageFile('harness', 'languages', 'python', 'hook');

export const findPythonToolchain: FindToolchain = async (options) => {
  const { path, version, folders, forks } = await findPython(options.python);
  const python = [path, '-s', '-B', '-X', 'utf8'];
  return {
    version: `${path} ${version}`,
    mounts: [hook, ...folders],
    startupMs: 250,
    ownMiB: 16,
    reservedMiB: 64,
    async prepare({ program, files: sources, tests, suite }, build) {
      if (tests || suite?.framework === 'pytest') await needPytest(path);
      const files = await built(build, program.build ? shell(program.build) : undefined, sources);
      if (!Array.isArray(files)) return files;
      const command = {
        argv: [...python, `${hook}/start.py`],
        env: {
          PYTHONHASHSEED: '0',
          // NumPy would start a thread for each core, which the limits on memory and processes do not allow for.
          OPENBLAS_NUM_THREADS: '1',
          STEPGRADE_PROGRAM: JSON.stringify({
            provided: providedPaths(sources),
            tests,
            own: suite && [program.main, ...program.files],
          }),
        },
      };
      const template = suite?.framework
        ? { STEPGRADE_TEMPLATE: JSON.stringify([suite.framework, `${insideRoot}/work`]) }
        : undefined;
      const server = forks && options.fork !== false ? { ...command, template } : undefined;
      return { files, main: program.main, hooked: true, command, server };
    },
    discover,
  };
};
