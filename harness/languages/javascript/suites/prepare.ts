/** Prepares a program with the course's tests for node:test, vitest or Jest. */
import { join } from 'node:path';
import { changesOf, type FileEntry, overlay, textFile } from '../../../core/model/file.js';
import type { BuildOrder } from '../../../core/model/platform.js';
import type { Fault } from '../../../core/model/recording.js';
import { fieldOf } from '../../../core/source/tree.js';
import { type TestSyntax, withTestSource } from '../../../core/suite/test-source.js';
import type { Executable, Runtime } from '../../../host/process/executable.js';
import type { Build } from '../../../host/process/toolchain.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { languageOf } from '../../index.js';
import { findCrash, placeFailedImport, syntaxFault } from '../faults.js';
import { frameworkOf, frameworkShare, modulesOf, reporterFlags } from '../frameworks.js';
import { withInputPackages } from '../packages.js';
import { emit } from '../source/emit.js';
import { loadedWith, readSources, type Source } from '../source/project.js';
import { isSource } from '../source/resolve.js';
import { standIn } from './absent.js';

const syntax: TestSyntax = {
  // A loop that makes tests is taken whole, with its table.
  isTest: ({ parent }) =>
    parent?.kind === 'program' ||
    (parent?.kind === 'statement_block' &&
      /^[xf]?(describe|suite)\b/.test(fieldOf(parent.parent?.parent?.parent, 'function')?.text ?? '')),
  placesOf: ({ name }) => {
    if (/^(deep)?(strict)?equal$/i.test(name)) return { actual: 0, expected: 1 };
    return /^(expect|assert|ok|match|not\w*Equal)$/.test(name) ? { actual: 0 } : undefined;
  },
};

/** The package that the tests get in place of node:test. */
const nodeTest = 'stepgrade-test';

export async function prepareSuite(
  order: BuildOrder & { suite: object },
  build: Build,
  node: string[],
  hook: string,
  runtime: Runtime,
): Promise<Executable | Fault> {
  const { program, suite } = order;
  const roots = [suite.file, ...[program.main, ...program.files].filter(isSource)];
  const tests = [...(await readSources([suite.file], order.files)).values()].filter(({ file }) => file.provided);
  const own = [...withoutLookalikes(order.files, tests), ...(suite.absent ?? []).map((path) => standIn(path, tests))];
  const sources = await readSources(roots, own);
  for (const source of loadedWith(suite.file, sources)) {
    const fault = await syntaxFault(source, build);
    if (fault) return fault;
  }

  const given = own.filter(({ provided }) => provided);
  const framework = suite.framework ?? frameworkOf(tests, given) ?? 'jest';
  const isNodes = framework === 'node:test';
  const way = isNodes ? { renamed: new Map([['node:test', nodeTest]]) } : { loader: framework };
  // Tests may read a function's text, so only a traced run has probes.
  const { files: emitted, notes, entry } = await emit(suite.file, sources, 'none', way);
  const replaced = Object.fromEntries(emitted.map(({ path }) => [path, null]));
  const files = [...overlay(withInputPackages(own, program.main), replaced), ...emitted];
  const env = {
    STEPGRADE_ENTRY: JSON.stringify({ ...entry, importsCrypto: false }),
    STEPGRADE_FRAMEWORK: framework,
    STEPGRADE_GIVEN: JSON.stringify(tests.map(({ file }) => file.path)),
  };
  const describe = withTestSource(order, languageOf(program.language), syntax, parserFor);
  const common = {
    ...{ main: program.main, hooked: true, findCrash, notes },
    traced: async () => changesOf((await emit(suite.file, sources, 'tracing-own', way)).files),
    refine: (recording) => describe(placeFailedImport(recording, sources)),
  } satisfies Partial<Executable>;

  const inHook = (name: string): string => join(hook, 'suites', name);
  if (isNodes) {
    const wrapper = `module.exports = require(${JSON.stringify(inHook('node-test.cjs'))});`;
    const argv = [...node, ...reporterFlags(inHook('silent.cjs')), join(hook, 'start.cjs')];
    return {
      ...common,
      files: [...files, textFile(`node_modules/${nodeTest}/index.js`, wrapper)],
      command: { argv, env },
    };
  }
  const { folder, mounts } = modulesOf(framework, given);
  const argv = [...node, inHook(framework === 'jest' ? 'jest.cjs' : 'vitest.mjs'), folder, suite.file];
  return {
    ...common,
    files,
    command: { argv, env },
    needs: { ...frameworkShare, mounts: [...runtime.mounts, ...mounts] },
  };
}

/** A student's snapshots, and their copy of a package that the tests import, could make any test pass. */
function withoutLookalikes(files: FileEntry[], tests: Source[]): FileEntry[] {
  const imported = tests.flatMap(({ imports }) =>
    imports.flatMap(({ specifier }) => /^(@[^/]+|\w[^/]*)/.exec(specifier)?.[0] ?? []),
  );
  const folders = [
    '__snapshots__',
    ...[...imported, 'vitest', '@vitest', 'jest', '@jest', nodeTest].map((name) => `node_modules/${name}`),
  ];
  return files.filter(
    ({ path, provided }) => provided || !folders.some((folder) => `/${path}`.includes(`/${folder}/`)),
  );
}
