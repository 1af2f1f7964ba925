import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { packageFile } from '../host/system/package.js';

/** The Windows builds of Node and Python. */
export const windowsTools = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/windows`;

export interface Windows {
  /** Makes a folder on drive C that holds these files, and gives its path as Linux sees it. */
  folder(files?: Record<string, string>): string;
  /** Runs a line in cmd.exe, with `node`, `python` and `stepgrade` on the PATH. */
  cmd(line: string, cwd: string, input?: string): Promise<{ status: number | null; out: string; err: string }>;
  close(): Promise<void>;
}

/** A new Wine prefix with the built command in it. Wine gives a linked file a path that Python refuses, so all is copied. */
export async function startWindows(): Promise<Windows> {
  const home = mkdtempSync(join(tmpdir(), 'stepgrade-test-'));
  const prefix = join(home, 'prefix');
  const drive = join(prefix, 'drive_c');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    LANG: 'C.UTF-8',
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree=;mshtml=;winemenubuilder.exe=',
    WINEPATH: 'C:\\tools',
  };
  const run = execa({ env, extendEnv: false, stdio: 'ignore' });
  await run`wine winecfg -v win10`;
  // Drive Z would show Linux's /proc.
  rmSync(join(prefix, 'dosdevices', 'z:'));
  const filter = (path: string): boolean => !/^(__pycache__|node_modules|include|.*\.pdb)$/.test(basename(path));
  cpSync(windowsTools, join(drive, 'tools'), { recursive: true, filter });
  for (const part of ['package.json', 'bin', 'dist', 'specs', 'harness'])
    cpSync(packageFile(part), join(drive, 'stepgrade', part), { recursive: true, filter });
  writeFileSync(join(drive, 'tools', 'stepgrade.cmd'), '@C:\\tools\\node.exe C:\\stepgrade\\bin\\stepgrade.js %*\r\n');

  function folder(files: Record<string, string> = {}): string {
    const made = mkdtempSync(join(drive, 'work-'));
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(made, path)), { recursive: true });
      writeFileSync(join(made, path), text);
    }
    return made;
  }
  return {
    folder,
    async cmd(line, cwd, input = '') {
      // Node for Windows cannot use a pipe of Linux's, so the three streams are files.
      const streams = folder({ in: input, out: '', err: '' });
      const stdio = ['in', 'out', 'err'].map((name) => openSync(join(streams, name), 'r+'));
      // As an argument, the line would have its quotes escaped.
      const child = spawn('wine', ['cmd', '/c', '%LINE%'], { cwd, stdio, env: { ...env, LINE: line } });
      const [status] = await once(child, 'exit');
      for (const descriptor of stdio) closeSync(descriptor);
      const read = (name: string): string => readFileSync(join(streams, name), 'utf8');
      return { status, out: read('out'), err: read('err') };
    },
    async close() {
      await run({ reject: false })`wineserver --kill`;
      await run`wineserver --wait`;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
