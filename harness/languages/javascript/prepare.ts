import { join } from 'node:path';
import { changesOf, overlay } from '../../core/model/file.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import { built, shell } from '../../host/process/build.js';
import type { Executable, Runtime } from '../../host/process/executable.js';
import type { Build } from '../../host/process/toolchain.js';
import { findCrash, placeFailedImport, syntaxFault } from './faults.js';
import { withInputPackages } from './packages.js';
import { emit } from './source/emit.js';
import { loadedWith, readSources, rootsOf } from './source/project.js';
import { nodeTestArgs, usesVitest, vitestRun, vitestShare } from './student-tests.js';

/** `runtime` gains what this program needs beyond Node's own share. */
export async function prepare(
  order: BuildOrder,
  build: Build,
  hook: string,
  runtime: Runtime,
): Promise<Executable | Fault> {
  const { main, build: buildLine } = order.program;
  const made = await built(build, buildLine ? shell(buildLine) : undefined, order.files);
  if (!Array.isArray(made)) return made;
  const sources = await readSources(rootsOf(order, made), made);
  const mainSource = sources.get(main);
  if (!mainSource) return { kind: 'build', errors: [{ message: `the build left no ${main}` }], output: '' };
  for (const source of loadedWith(main, sources)) {
    const fault = await syntaxFault(source, build);
    if (fault) return fault;
  }

  const node = [process.execPath, `--max-old-space-size=${order.limits.memoryMiB}`, '--no-warnings'];
  const common = { main, hooked: true, findCrash };
  if (order.tests && usesVitest(mainSource, made)) {
    const run = vitestRun(hook, made);
    Object.assign(runtime, vitestShare, { mounts: [...runtime.mounts, ...run.mounts] });
    return { ...common, files: made, command: { argv: [...node, ...run.args] } };
  }

  const { files: emitted, notes, entry } = await emit(main, sources, order.tests ? 'none' : 'usual');
  const replaced = Object.fromEntries(emitted.map(({ path }) => [path, null]));
  const files = [...overlay(withInputPackages(made, main), replaced), ...emitted];
  if (order.tests) return { ...common, files, command: { argv: [...node, ...nodeTestArgs(hook, entry.path)] } };

  const imports = [...sources.values()].flatMap((source) => source.imports);
  const importsCrypto = imports.some(({ specifier }) => /^(node:)?crypto$/.test(specifier));
  const env = { STEPGRADE_ENTRY: JSON.stringify({ ...entry, importsCrypto }) };
  return {
    ...common,
    files,
    notes,
    command: { argv: [...node, join(hook, 'start.cjs')], env },
    traced: async () => changesOf((await emit(main, sources, 'tracing')).files),
    refine: async (recording) => placeFailedImport(recording, sources),
  };
}
