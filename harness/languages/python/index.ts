import { packageFile } from '../../support/package.js';
import { built, shell } from '../build.js';
import type { Language } from '../language.js';
import { findPython } from './find.js';

const hook = packageFile('harness', 'languages', 'python', 'hook');

export const python: Language = {
  title: 'Python',
  extensions: ['.py'],
  calls: true,
  standIns: true,
  words: { null: 'None', true: 'True', false: 'False' },
  async find(options) {
    const interpreter = await findPython(options.python);
    const argv = [interpreter.path, '-s', '-B', '-X', 'utf8', `${hook}/start.py`];
    const env = { PYTHONHASHSEED: '0' };
    const forks = interpreter.forks && options.fork !== false;
    return {
      mounts: [hook, ...interpreter.folders],
      startupMs: 250,
      ownMiB: 16,
      reservedMiB: 64,
      async prepare(program, sources, build) {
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
  },
};
