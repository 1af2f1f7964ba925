import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { readFolder } from '../files/disk.js';
import { cached, digest } from '../system/cache.js';
import { which } from '../system/which.js';
import type { Build } from './toolchain.js';

/** Changes when one of these programs is replaced. */
export const stampOf = (tools: string[]): string =>
  tools.map((tool) => `${realpathSync(tool)} ${statSync(tool).mtimeMs}`).join(' ');

/** The path of the first of these programs that exists. `advice` says what to install. */
export function needTool(names: string[], advice: string): string {
  const path = names.map((name) => which(name)).find(Boolean);
  if (!path) throw new UsageError(`${names[0]} was not found. ${advice}`);
  return path;
}

/** Only these folders of a prefix are shown, since it may be ~/.local, or a home folder itself. */
const prefixParts = ['bin', 'lib', 'lib64', 'libexec', 'include', 'conf'];
/** What pyenv, rbenv and their like keep beside their shims. */
const managerParts = ['shims', 'versions', 'version', 'plugins', 'pyenv.d', 'rbenv.d'];

function partsOf(prefix: string): string[] {
  // A conda environment spreads a compiler over folders with names of their own.
  if (existsSync(join(prefix, 'conda-meta'))) return [prefix];
  const isManager = existsSync(join(prefix, 'shims'));
  return [...prefixParts, ...(isManager ? managerParts : [])].map((part) => join(prefix, part));
}

/** What a program that is installed under a prefix of its own needs to read. */
export function installation(tool: string): string[] {
  const prefixes = new Set([tool, realpathSync(tool)].map((path) => dirname(dirname(path))));
  return [tool, realpathSync(tool), ...[...prefixes].flatMap(partsOf)];
}

const hooks = new Map<string, Promise<FileEntry[]>>();

/** Compiles the hook in `folder`, once for each compiler, and gives the files made. */
export function compiledHook(
  folder: string,
  argv: (sources: string[]) => string[],
  build: Build,
): Promise<FileEntry[]> {
  const sources = readFolder(folder);
  const command = argv(sources.map(({ path }) => path));
  const key = [
    ...command,
    process.arch,
    String(statSync(command[0] as string).mtimeMs),
    ...sources.map(({ data }) => data),
  ];
  const compile = async (): Promise<FileEntry[]> => {
    const { status, output, files } = await build({ argv: command }, sources);
    if (status !== 0)
      throw new UsageError(
        `${command[0]} cannot compile stepgrade's own hook, so its installation is incomplete:\n${output}`,
      );
    return files.filter(({ path }) => !sources.some((source) => source.path === path));
  };
  const id = digest(...key);
  const made = hooks.get(id) ?? cached(key, compile);
  hooks.set(id, made);
  // The cause of a failure may be gone by the next time.
  made.catch(() => hooks.delete(id));
  return made;
}

/** A path that a compiler cannot take for an option or a file of options. */
export const asOperand = ({ path }: FileEntry): string => `./${path}`;
