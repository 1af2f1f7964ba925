/** Finds the program in an author's solution, by asking the toolchains. */
import { basename, extname } from 'node:path';
import { type FileEntry, textOf } from '../core/model/file.js';
import type { ProgramSpec } from '../core/model/language.js';
import { UsageError } from '../core/support/errors.js';
import { escapeRegExp, listOf } from '../core/support/text.js';
import { builder, type RunOptions } from '../host/grading/open-program.js';
import { languageOf, languages } from '../languages/index.js';
import { findToolchain } from '../languages/toolchains.js';

export interface Hints {
  main?: string | undefined;
  run?: string | undefined;
}

const anyLanguage = 'command';
const languagesOf = (path: string): string[] =>
  path.includes('node_modules/')
    ? []
    : Object.keys(languages).filter((id) => languageOf(id).extensions.includes(extname(path).toLowerCase()));

/** A file that several languages read, such as a header, does not say which is meant. */
function languagesIn(files: FileEntry[]): string[] {
  const all = files.map(({ path }) => languagesOf(path)).filter((ids) => ids.length > 0);
  const certain = all.filter((ids) => ids.length === 1).flat();
  return [
    ...new Set([...certain, ...all.flatMap((ids) => (ids.some((id) => certain.includes(id)) ? [] : ids.slice(0, 1)))]),
  ];
}

async function discovered(ids: string[], files: FileEntry[], options: RunOptions): Promise<ProgramSpec[]> {
  const found: ProgramSpec[] = [];
  let lack: UsageError | undefined;
  for (const language of ids) {
    try {
      const toolchain = await findToolchain(options, { language, main: '', files: [] });
      found.push(...((await toolchain.discover?.(files, builder(toolchain, options))) ?? []));
    } catch (error) {
      // A stray script in another language is no reason to demand that language's tools.
      if (!(error instanceof UsageError)) throw error;
      lack ??= error;
    }
  }
  if (lack && found.length === 0) throw lack;
  return found;
}

export async function programIn(files: FileEntry[], { main, run }: Hints, options: RunOptions): Promise<ProgramSpec> {
  const file = main && (files.find(({ path }) => path === main) ?? files.find(({ path }) => basename(path) === main));
  if (main && !file) throw new UsageError(`The solution has no file ${main}. Give --main as a path within it.`);
  const sources = files.filter(({ path }) => languagesOf(path).length > 0);
  const [only] = file ? [file] : ([sources, files].find(({ length }) => length === 1) ?? []);

  // With --run, only a build file, such as a Makefile, keeps the program in its own language.
  const isPlain = run && only && (files.length === 1 || (file && sources.includes(file)));
  const ids = languagesIn(file && sources.includes(file) ? [file] : files);
  const found = (isPlain ? [] : await discovered(ids, files, options)).filter(
    (program) => !file || [file.path, basename(file.path)].includes(program.main),
  );
  const mains = [...new Set(found.map((program) => program.main))];
  if (mains.length > 1 || !(found[0] ?? only)) throw unclear(mains, sources, files);
  const [program] = found;
  if (run)
    return program && languagesOf(program.main).length === 0
      ? { ...program, run }
      : { language: anyLanguage, main: program?.main ?? (only as FileEntry).path, files: [], run };
  if (found.length > 1)
    throw new UsageError(
      `${mains[0]} builds several programs. Say with --run which to start: ${listOf(
        found.map((other) => String(other.run)),
        'or',
      )}.`,
    );
  // Classes or functions with no entry point can still be graded by calls.
  return program ?? asEntry((only as FileEntry).path);
}

function unclear(mains: string[], sources: FileEntry[], files: FileEntry[]): UsageError {
  const names = mains.length > 0 ? mains : (sources.length > 0 ? sources : files).map(({ path }) => path);
  const choices = names.length > 0 ? ` (${listOf(names.slice(0, 8), 'or')})` : '';
  return new UsageError(
    `It is not clear which file starts the program. Name it with --main${choices}${sources.length === 0 ? ', and give its command with --run' : ''}.`,
  );
}

function asEntry(path: string): ProgramSpec {
  const [language] = languagesOf(path);
  if (!language) throw new UsageError(`stepgrade has no hook for ${path}. Give the command that starts it with --run.`);
  return { language, main: languageOf(language).layout ? basename(path) : path, files: [] };
}

/** The files that the program reads: those that are no source, and whose name or folder a source has in quotes. */
export function dataFilesIn(files: FileEntry[], { main, language }: ProgramSpec): FileEntry[] {
  const endings = [...languageOf(language).extensions, extname(main)].filter(Boolean);
  const isCode = ({ path }: FileEntry): boolean =>
    path === main || endings.includes(extname(path)) || languagesOf(path).length > 0;
  const own = files.filter(({ path }) => !path.includes('node_modules/'));
  const code = own
    .filter(isCode)
    .map(({ data }) => textOf(data))
    .join('\n');
  const isNamed = (path: string): boolean => {
    // A name may be put together, as level1.txt is.
    const series = /^\D+(?=\d)/.exec(basename(path))?.[0];
    const folder = path.includes('/') ? path.split('/').at(-2) : undefined;
    const forms = [
      `${escapeRegExp(basename(path))}(?![\\w.])`,
      series && `${escapeRegExp(series)}(?![a-z])`,
      folder && `${escapeRegExp(folder)}["'\`/]`,
    ];
    return new RegExp(`["'\`/\\\\](?:${forms.filter(Boolean).join('|')})`).test(code);
  };
  return own.filter((file) => !isCode(file) && isNamed(file.path));
}
