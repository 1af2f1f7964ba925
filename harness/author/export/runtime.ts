import { readFileSync } from 'node:fs';
import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { readFolder } from '../../host/files/disk.js';
import { wasmFiles } from '../../host/syntax/wasm-files.js';
import { packageFile } from '../../host/system/package.js';
import { languageOf } from '../../languages/index.js';

function ownFiles(folder: string, keep: (path: string) => boolean): FileEntry[] {
  return under(
    folder,
    readFolder(packageFile(folder)).filter(({ path }) => keep(path)),
  );
}

/** A copy of stepgrade that runs with Node alone, on any system. It has only the parsers that the assignment can use. */
export function runtimeFiles({ programs }: Assignment): FileEntry[] {
  const { name, version, license, type } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const grammars = programs.flatMap(({ language }) => languageOf(language).grammar ?? []);
  const parsers = wasmFiles(grammars).map((file) => `wasm/${file}`);
  return [
    textFile('package.json', `${JSON.stringify({ name, version, license, type, private: true }, null, 2)}\n`),
    { path: 'LICENSE', data: readFileSync(packageFile('LICENSE')) },
    ...ownFiles('bin', () => true),
    ...ownFiles('dist', (path) => !path.includes('/') || parsers.includes(path)),
    ...ownFiles('harness', (path) => /\/(hook|assets)\/(?!.*__pycache__)/.test(path)),
  ];
}
