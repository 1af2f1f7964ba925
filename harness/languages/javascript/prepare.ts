import { join } from 'node:path';
import { changesOf, overlay } from '../../core/model/file.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import { built, shell } from '../../host/process/build.js';
import type { Executable, Runtime } from '../../host/process/executable.js';
import type { Build } from '../../host/process/toolchain.js';
import { findCrash, placeFailedImport, syntaxFault } from './faults.js';
import { frameworkOf, frameworkShare, modulesOf, reporterFlags } from './frameworks.js';
import { withInputPackages } from './packages.js';
import { withCodeCompiled } from './source/code.js';
import { emit } from './source/emit.js';
import { loadedWith, readSources, rootsOf } from './source/project.js';
import { prepareSuite } from './suites/prepare.js';

export async function prepare(
  order: BuildOrder,
  build: Build,
  hook: string,
  runtime: Runtime,
): Promise<Executable | Fault> {
  const { main, build: buildLine } = order.program;
  const made = await built(build, buildLine ? shell(buildLine) : undefined, order.files);
  if (!Array.isArray(made)) return made;
  const node = [process.execPath, `--max-old-space-size=${order.limits.memoryMiB}`, '--no-warnings'];
  if (order.suite) return prepareSuite({ ...order, suite: order.suite, files: made }, build, node, hook, runtime);
  const sources = await readSources(rootsOf(order, made), made);
  const mainSource = sources.get(main);
  if (!mainSource) return { kind: 'build', errors: [{ message: `the build left no ${main}` }], output: '' };
  for (const source of loadedWith(main, sources)) {
    const fault = await syntaxFault(source, build);
    if (fault) return fault;
  }

  const common = { main, hooked: true, findCrash };
  if (order.tests && frameworkOf([mainSource], made) === 'vitest') {
    const { folder, mounts } = modulesOf('vitest', made);
    const needs = { ...frameworkShare, mounts: [...runtime.mounts, ...mounts] };
    return { ...common, files: made, needs, command: { argv: [...node, join(hook, 'vitest.mjs'), folder] } };
  }

  const { files: emitted, notes, entry } = await emit(main, sources, order.tests ? 'none' : 'usual');
  const replaced = Object.fromEntries(emitted.map(({ path }) => [path, null]));
  const files = [...overlay(withInputPackages(made, main), replaced), ...emitted];
  if (order.tests) {
    const reporter = join(hook, 'reporter.cjs');
    const argv = [...node, '--require', reporter, ...reporterFlags(reporter), `./${entry.path}`];
    return { ...common, files, command: { argv } };
  }

  const imports = [...sources.values()].flatMap((source) => source.imports);
  const importsCrypto = imports.some(({ specifier }) => /^(node:)?crypto$/.test(specifier));
  const env = { STEPGRADE_ENTRY: JSON.stringify({ ...entry, importsCrypto }) };
  return {
    ...common,
    files,
    notes,
    command: { argv: [...node, join(hook, 'start.cjs')], env },
    forJob: withCodeCompiled,
    traced: async () => changesOf((await emit(main, sources, 'tracing')).files),
    refine: async (recording) => placeFailedImport(recording, sources),
  };
}
