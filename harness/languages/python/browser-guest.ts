/** Runs the hook in Pyodide. Putting a copy of the memory back takes the place of fork. */
import { type Launch, type Pipes, type StartGuest, stop } from '../browser-types.js';
import { connectDescriptors, emptyFolder, filesIn, putFile } from './pyodide-files.js';
import { limitMemory, loadMachine } from './pyodide-load.js';

const work = '/box/work';
const profilingSignal = 27;
/** How often the hook gets to look at the time. */
const tickMs = 10;
/** The student's program, and the reference. */
const mostWarmed = 2;

export const startGuest: StartGuest = async (parts) => {
  let deadline = Infinity;
  let mostBytes = Infinity;
  let pipes: Pipes = { read: () => 0, write() {} };
  const machine = await loadMachine(parts, () => {
    if (performance.now() < deadline) return 0;
    deadline = performance.now() + tickMs;
    return profilingSignal;
  });
  const { FS: fs } = machine;
  const reopen = connectDescriptors(fs, () => pipes);
  const stack = machine.stackSave();
  const copyMemory = (): Uint8Array => machine.HEAPU8.slice(0, machine._sbrk(0));
  const restore = (memory: Uint8Array): void => {
    machine.HEAPU8.set(memory);
    machine.stackRestore(stack);
  };
  // Through Pyodide's own runPython, an exception from inside a system call would be fatal.
  const python = (code: string): void => {
    if (machine._PyRun_SimpleString(machine.stringToNewUTF8(code)) !== 0)
      throw new Error('The hook failed in Pyodide.');
  };
  const call = (name: string, ...args: unknown[]): void => python(`start_pyodide.${name}(*${JSON.stringify(args)})`);

  for (const [path, data] of Object.entries(parts)) if (path.startsWith('hook/')) putFile(fs, `/${path}`, data);
  python('import sys; sys.path[0] = "/hook"; import start_pyodide');
  const installed = copyMemory();
  const warmed = new Map<string, Uint8Array>();
  limitMemory(() => mostBytes);

  function reset({ program, files, job, settings }: Launch): void {
    fs.chdir('/');
    reopen();
    fs.ignorePermissions = true;
    for (const folder of ['/box', '/tmp', '/home/pyodide']) emptyFolder(fs, folder);
    for (const { path, data } of files) putFile(fs, `${work}/${path}`, data);
    fs.ignorePermissions = false;
    fs.chdir(work);
    const memory = warmed.get(program);
    restore(memory ?? installed);
    if (!memory) call('warm', job.main, settings, job.suite ? JSON.stringify(job) : '');
    warmed.delete(program);
    warmed.set(program, memory ?? copyMemory());
    for (const old of [...warmed.keys()].slice(0, -mostWarmed)) warmed.delete(old);
  }

  return {
    files: () => filesIn(fs, work),
    put: (path, data) => putFile(fs, `${work}/${path}`, data),
    async run(launch, given) {
      const { token, draws, job, cpuMs, memoryMiB, oneScreen } = launch;
      pipes = given;
      mostBytes = installed.length + (memoryMiB + 16) * 2 ** 20;
      reset(launch);
      deadline = performance.now() + tickMs;
      try {
        call('run', JSON.stringify({ token, draws, job, cpuMs }), Number(oneScreen ?? false));
        return 0;
      } catch (thrown) {
        if (thrown === stop) return 0;
        const { name, status } = thrown as { name?: string; status: number };
        if (name === 'ExitStatus') return status;
        // The browser's stack overflowed before Python's own count did.
        if (name !== 'RangeError' && name !== 'InternalError') throw thrown;
        const fault = {
          kind: 'crash',
          error: 'RecursionError',
          message: 'maximum recursion depth exceeded',
          frames: [],
        };
        pipes.write(1, new TextEncoder().encode(`\0${token}${JSON.stringify({ t: 'fault', fault })}\n`));
        return 1;
      } finally {
        deadline = Infinity;
      }
    },
  };
};
