import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { UsageError } from '../../core/support/errors.js';
import { remembered } from '../../core/support/remembered.js';
import { shell } from '../../host/process/build.js';
import { cached } from '../../host/system/cache.js';
import { buildId, packageFile } from '../../host/system/package.js';
import { which } from '../../host/system/which.js';

export interface Interpreter {
  path: string;
  version: [number, number];
  forks: boolean;
  /** What it needs in order to run. */
  folders: string[];
}

/** The real interpreter behind a name, which may be a version manager's slow shim. */
export const findPython = remembered(async (given: string | undefined): Promise<Interpreter> => {
  let tooOld = '';
  for (const name of given ? [given] : ['python3', 'python', 'py']) {
    const path = which(name, { scripts: true });
    if (!path) continue;
    const remembered = await cached(cacheKey(path), () => describe(path)).catch(() => undefined);
    const python =
      !remembered || existsSync(remembered.path) ? remembered : await describe(path).catch(() => undefined);
    if (!python) continue;
    if (python.version[0] === 3 && python.version[1] >= 9) return python;
    tooOld = ` ${path} is Python ${python.version.join('.')}.`;
  }
  const problem = given
    ? `${given} is not a working Python 3.9 or later.`
    : 'Python 3.9 or later was not found as python3, python or py.';
  throw new UsageError(`${problem}${tooOld} Install it from python.org, or give its path with --python.`);
});

async function describe(path: string): Promise<Interpreter> {
  const probe = packageFile('harness', 'languages', 'python', 'hook', 'describe.py');
  return JSON.parse(await ask(path, [probe]));
}

/** What a Python prints, with no settings from the environment, as a program under test has none. */
async function ask(python: string, args: string[]): Promise<string> {
  const [file = python, ...words] = /\.(bat|cmd)$/i.test(python) ? shell(`"${python}"`) : [];
  const running = promisify(execFile)(file, [...words, '-I', ...args]);
  running.child.stdin?.end();
  return (await running).stdout;
}

export const needPytest = remembered(async (python: string): Promise<void> => {
  if ((await ask(python, ['-c', 'import importlib.util as u; print(u.find_spec("pytest"))'])).trim() === 'None')
    throw new UsageError(
      `These tests are run with pytest, which ${python} does not have. Install it there, or name another Python with --python.`,
    );
});

/** All that decides which Python a path leads to, with the settings of pyenv, asdf and mise. */
function cacheKey(path: string): string[] {
  const settings = [join(dirname(path), '..', 'version')];
  for (let folder = process.cwd(), last = ''; folder !== last; last = folder, folder = dirname(folder)) {
    settings.push(join(folder, '.python-version'), join(folder, '.tool-versions'), join(folder, 'mise.toml'));
  }
  const variables = Object.entries(process.env).filter(([name]) => /^(PYENV_|ASDF_|MISE_|PY_PYTHON)/.test(name));
  const texts = settings
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .map((file) => readFileSync(file, 'utf8'));
  return [
    packageFile(),
    String(statSync(packageFile('package.json')).ctimeMs),
    buildId(),
    path,
    realpathSync(path),
    String(statSync(path).mtimeMs),
    String(variables),
    ...texts,
  ];
}
