import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { readFolder } from '../../host/files/disk.js';
import { wasmFiles } from '../../host/syntax/wasm-files.js';
import { packageFile } from '../../host/system/package.js';
import { languageOf } from '../../languages/index.js';

interface Manifest {
  name: string;
  version: string;
  license: string;
  type: string;
  dependencies?: Record<string, string>;
}

const manifestOf = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function ownFiles(folder: string, keep: (path: string) => boolean): FileEntry[] {
  return under(
    folder,
    readFolder(packageFile(folder)).filter(({ path }) => keep(path)),
  );
}

/** A copy of stepgrade that runs with Node alone, on any system. It has only the parsers that the assignment can use. */
export function runtimeFiles({ programs }: Assignment): FileEntry[] {
  const { name, version, license, type } = manifestOf(packageFile());
  const grammars = programs.flatMap(({ language }) => languageOf(language).grammar ?? []);
  const parsers = wasmFiles(grammars).map((file) => `wasm/${file}`);
  return [
    textFile('package.json', `${JSON.stringify({ name, version, license, type, private: true }, null, 2)}\n`),
    { path: 'LICENSE', data: readFileSync(packageFile('LICENSE')) },
    ...ownFiles('bin', () => true),
    ...ownFiles('dist', (path) => !path.includes('/') || parsers.includes(path)),
    ...ownFiles('harness', (path) => /\/(hook|assets)\/(?!.*__pycache__)/.test(path)),
    ...dependenciesOf(packageFile()),
  ];
}

/** The packages that one needs, each within the one that needs it, since two may need other versions of a third. */
function dependenciesOf(from: string): FileEntry[] {
  return Object.keys(manifestOf(from).dependencies ?? {}).flatMap((name) => {
    // Some packages do not let their package.json be resolved.
    const folder = createRequire(join(from, 'any.js'))
      .resolve.paths(name)
      ?.map((parent) => join(parent, name))
      .find(existsSync);
    if (!folder) throw new Error(`${name} is missing from this installation of stepgrade.`);
    const files = readFolder(folder).filter(({ path }) => !path.startsWith('node_modules/'));
    return under(`node_modules/${name}`, [...files, ...dependenciesOf(folder)]);
  });
}
