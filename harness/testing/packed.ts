import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

interface Installed {
  /** A project that has stepgrade in its node_modules. */
  project: string;
  /** All that `npm install` printed. */
  said: string;
}

type Shell = (command: string, input?: string) => Promise<{ exitCode?: number; stdout: string; all: string }>;

export interface PackedCopy {
  /** A git repository of the working tree, once `installed` has been called. */
  repository: string;
  installed(): Promise<Installed>;
  /** Runs commands in `cwd`, with the installed stepgrade on the PATH. */
  shellIn(cwd: string): Promise<Shell>;
  remove(): void;
}

export async function npm(cwd: string, ...args: string[]): Promise<string> {
  return (await execa('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd, all: true })).all;
}

async function install(repository: string, project: string): Promise<Installed> {
  const { stdout } = await execa`git ls-files --cached --others --exclude-standard`;
  for (const file of stdout.split('\n').filter(existsSync)) cpSync(file, join(repository, file));
  const inCopy = execa({ cwd: repository });
  await inCopy`git init`;
  await inCopy`git add .`;
  await inCopy`git -c user.name=test -c user.email=test@example.edu commit -m copy`;
  // Packing writes stepgrade-bundled, so each copy has its own.
  mkdirSync(join(repository, 'node_modules'));
  for (const name of readdirSync('node_modules').filter((name) => !/^(\.|stepgrade-bundled)/.test(name)))
    symlinkSync(resolve('node_modules', name), join(repository, 'node_modules', name));
  const tarball = (await inCopy`npm pack --silent`).stdout.split('\n').at(-1) ?? '';
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  return { project, said: await npm(project, 'install', join(repository, tarball)) };
}

/** The package as its users get it. A copy is packed, since packing rebuilds dist/, which other tests are using. */
export function packedCopy(): PackedCopy {
  const home = mkdtempSync(join(tmpdir(), 'stepgrade-test-'));
  const repository = join(home, 'copy');
  let installing: Promise<Installed> | undefined;
  const installed = (): Promise<Installed> => {
    installing ??= install(repository, join(home, 'project'));
    return installing;
  };
  return {
    repository,
    installed,
    async shellIn(cwd) {
      const PATH = `${join((await installed()).project, 'node_modules/.bin')}:${process.env.PATH}`;
      const env = { PATH, XDG_CACHE_HOME: join(home, 'cache') };
      return (command, input = '') => execa('bash', ['-ec', command], { cwd, env, input, reject: false, all: true });
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}
