/** Runs the hook, unchanged, on the small likeness of Node in browser-node/. */
import readlineSync from 'readline-sync/lib/readline-sync.js?raw';
import { type FileEntry, textOf } from '../../core/model/file.js';
import type { StartGuest } from '../browser-types.js';
import promptSync from './assets/prompt-sync.js?raw';
import type { GuestSettings } from './browser.js';
import { builtIns, globalsOf } from './browser-node/built-ins.js';
import { Disk, work } from './browser-node/disk.js';
import { rememberGlobals, removeWorkerGlobals } from './browser-node/globals.js';
import { Modules } from './browser-node/modules.js';
import { NodeProcess } from './browser-node/process.js';
import * as stack from './browser-node/stack.js';

export const startGuest: StartGuest = async (parts) => {
  const own = new Map([
    ['/node_modules/readline-sync.js', readlineSync],
    ['/node_modules/prompt-sync.js', promptSync],
    ...Object.entries(parts).map(([path, data]): [string, string] => [`/${path}`, textOf(data)]),
  ]);
  removeWorkerGlobals();
  const restoreGlobals = rememberGlobals();
  let disk: Disk;
  let filesAtEnd: FileEntry[] = [];
  return {
    files: () => filesAtEnd,
    put: (path, data) => disk.put(path, data),
    async run({ files, token, draws, job, cpuMs, settings }, pipes) {
      const { entry, modules: converted } = settings as GuestSettings;
      const given = { TOKEN: token, DRAWS: draws, NOW: job.now ?? '', ENTRY: entry, JOB: { ...job, cpuMs } };
      const env = Object.entries(given).map(([name, value]) => [
        `STEPGRADE_${name}`,
        typeof value === 'object' ? JSON.stringify(value) : String(value),
      ]);
      // The program's `finally` blocks still run after its end, and must change nothing.
      const node = new NodeProcess(Object.fromEntries(env), job.args, () => {
        filesAtEnd = disk.files();
      });
      disk = new Disk(files, node.guarded(pipes));
      const modules = new Modules(disk, own, new Set(converted.map((path) => `${work}/${path}`)));
      const globals = globalsOf(node);
      modules.given = { ...builtIns(node, disk, modules), console: globals.console, './stack.cjs': stack };
      Object.assign(globalThis, globals);
      const status = await node.run(() => modules.load('/hook/start.cjs'));
      restoreGlobals();
      return status;
    },
  };
};
