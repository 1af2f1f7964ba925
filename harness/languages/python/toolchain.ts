import { built, shell } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { packageFile } from '../../host/system/package.js';
import { findPython } from './find.js';

const hook = packageFile('harness', 'languages', 'python', 'hook');

export const findPythonToolchain: FindToolchain = async (options) => {
  const interpreter = await findPython(options.python);
  const argv = [interpreter.path, '-s', '-B', '-X', 'utf8', `${hook}/start.py`];
  const env = { PYTHONHASHSEED: '0' };
  const forks = interpreter.forks && options.fork !== false;
  return {
    version: `${interpreter.path} ${interpreter.version}`,
    mounts: [hook, ...interpreter.folders],
    startupMs: 250,
    ownMiB: 16,
    reservedMiB: 64,
    async prepare({ program, files: sources }, build) {
      const files = await built(build, program.build ? shell(program.build) : undefined, sources);
      if (!Array.isArray(files)) return files;
      return {
        files,
        main: program.main,
        hooked: true,
        command: { argv, env },
        server: forks ? { argv, env } : undefined,
      };
    },
  };
};
