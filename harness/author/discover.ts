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
  // A Makefile over C and C++ files is found for both, and the later language reads the sources of both.
  const order = Object.keys(languages);
  const keeps = (program: ProgramSpec): boolean =>
    !found.some(
      ({ main, language }) => main === program.main && order.indexOf(language) > order.indexOf(program.language),
    );
  return found.filter(keeps);
}

export async function programIn(files: FileEntry[], { main, run }: Hints, options: RunOptions): Promise<ProgramSpec> {
  if (main && !files.some(({ path }) => path === main || basename(path) === main))
    throw new UsageError(`The solution has no file ${main}. Give --main as a path within it.`);
  const named = main ?? (files.length === 1 ? files[0]?.path : undefined);
  if (run && named && !/^makefile$/i.test(named)) return { language: anyLanguage, main: named, files: [], run };

  const sources = files.filter(({ path }) => languagesOf(path).length > 0);
  const ids =
    main && languagesOf(main).length > 0
      ? languagesIn(sources.filter(({ path }) => path.endsWith(main)))
      : languagesIn(files);
  const found = (await discovered(ids, files, options)).filter(
    (program) => !main || main === program.main || basename(main) === program.main || basename(program.main) === main,
  );
  // Classes or functions with no entry point can still be graded by calls.
  const only = main ?? (sources.length === 1 ? sources[0]?.path : undefined);
  const [program, rival] = found.length > 0 || !only ? found : [asEntry(only)];
  if (!program || rival) {
    const names = (
      rival ? found.map((other) => other.main) : (sources.length > 0 ? sources : files).map(({ path }) => path)
    ).slice(0, 8);
    if (names.length === 1 && sources.length === 0) asEntry(names[0] as string);
    throw new UsageError(
      `It is not clear which file starts the program. Name it with --main${names.length > 0 ? ` (${listOf(names, 'or')})` : ''}${sources.length === 0 ? ', and give its command with --run' : ''}.`,
    );
  }
  if (!run) return program;
  return program.build ? { ...program, run } : { language: anyLanguage, main: program.main, files: [], run };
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
