import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { readFolder } from '../../host/files/disk.js';
import { packageFile } from '../../host/system/package.js';

/** Where Node would find a package from `from`. Some do not let their package.json be resolved. */
function packageFolder(name: string, from: string): string | undefined {
  return createRequire(join(from, 'any.js'))
    .resolve.paths(name)
    ?.map((folder) => join(folder, name))
    .find(existsSync);
}

/** A copy of stepgrade that runs with Node alone, without the bundled assignments. */
export function runtimeFiles({ steps, programs }: Assignment): FileEntry[] {
  const own = (folder: string, keep: RegExp): FileEntry[] =>
    under(
      folder,
      readFolder(packageFile(folder)).filter(({ path }) => keep.test(path)),
    );
  const {
    name,
    version,
    license,
    type,
    dependencies: all,
  } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const languages = programs.map(({ language }) => language);
  const hasRules = steps.some((step) => step.cases.some((item) => 'rule' in item));
  const parsers = hasRules ? ['@ast-grep/napi', ...languages.map((language) => `@ast-grep/lang-${language}`)] : [];
  const needed = [...parsers, ...(languages.includes('javascript') ? ['readline-sync'] : [])].filter(
    (dependency) => dependency in all,
  );
  const dependencies = Object.fromEntries(needed.map((dependency) => [dependency, all[dependency]]));
  return [
    textFile(
      'package.json',
      `${JSON.stringify({ name, version, license, type, private: true, dependencies }, null, 2)}\n`,
    ),
    { path: 'LICENSE', data: readFileSync(packageFile('LICENSE')) },
    ...own('bin', /./),
    ...own('dist', /^[^/]+$/),
    ...own('harness', /\/(hook|assets)\/(?!.*__pycache__)/),
    ...needed.flatMap((dependency) => vendored(dependency, packageFile())),
  ].filter((file, index, files) => files.findIndex(({ path }) => path === file.path) === index);
}

function vendored(name: string, from: string): FileEntry[] {
  const folder = packageFolder(name, from);
  if (!folder) return [];
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  // A parser's C source is large, and is needed only where it has no build.
  const parts = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => !['src', 'node_modules'].includes(entry.name),
  );
  const files = parts.flatMap((entry) =>
    entry.isDirectory()
      ? under(entry.name, readFolder(join(folder, entry.name)))
      : [{ path: entry.name, data: readFileSync(join(folder, entry.name)) }],
  );
  return [
    ...under(`node_modules/${name}`, files),
    ...Object.keys({ ...dependencies, ...optionalDependencies }).flatMap((inner) => vendored(inner, folder)),
  ];
}
