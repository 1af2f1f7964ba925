import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { reachedFrom } from '../core/grade/sources.js';
import { type FileEntry, textFile, textOf, under } from '../core/model/file.js';
import type { ProgramSpec } from '../core/model/language.js';
import { jsonSchemas } from '../core/spec/schema.js';
import { toYaml } from '../core/spec/write.js';
import { UsageError } from '../core/support/errors.js';
import { listOf } from '../core/support/text.js';
import { writeFolder } from '../host/files/disk.js';
import { loadDraft } from '../host/files/load-assignment.js';
import { readUpload } from '../host/files/read-submission.js';
import { languages } from '../languages/index.js';
import { schemaLine } from './add-case.js';

export interface Hints {
  main?: string | undefined;
  run?: string | undefined;
}

export function claimFolder(folder: string): void {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new UsageError(`${folder} is already there, and not empty. Choose a new folder.`);
  }
}

function writeSchemas(folder: string): void {
  const files = Object.entries(jsonSchemas()).map(([path, schema]) =>
    textFile(path, `${JSON.stringify(schema, null, 2)}\n`),
  );
  writeFolder(join(folder, '.schemas'), files);
}

export async function copyAssignment(name: string, folder: string): Promise<void> {
  cpSync((await loadDraft(name)).folder, folder, { recursive: true });
  writeSchemas(folder);
}

/** Writes an assignment with no steps around a copy of the solution. */
export async function wrapSolution(path: string, folder: string, hints: Hints): Promise<ProgramSpec> {
  if (!existsSync(path)) throw new UsageError(`${path} does not exist. Give the file or folder of your solution.`);
  const { files } = await readUpload(path);
  const program = programOf(files, hints);
  const title = basename(resolve(folder))
    .replace(/[-_]/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());
  const head = {
    format: 1,
    title,
    programs: [{ ...program, files: program.files.length > 0 ? program.files : undefined }],
    reference: { solution: 'solution' },
    followThrough: true,
  };
  writeFolder(folder, [
    textFile('assignment.yaml', schemaLine('assignment') + toYaml(head)),
    ...under('solution', files),
  ]);
  writeSchemas(folder);
  return program;
}

function languageFor(path: string): string | undefined {
  return Object.entries(languages).find(
    ([, { extensions }]) => extensions.includes(extname(path).toLowerCase()) && !/\.h(pp)?$/.test(path),
  )?.[0];
}

function programOf(files: FileEntry[], { main: given, run }: Hints): ProgramSpec {
  const sources = files.filter(({ path }) => languageFor(path) && !path.includes('node_modules/'));
  const makefile = files.find(({ path }) => /^makefile$/i.test(path));
  if (makefile && !given && sources.some(({ path }) => /^c/.test(languageFor(path) ?? ''))) {
    const made =
      /-o\s+([\w.-]+)(?<!\.o)\s/.exec(`${textOf(makefile.data)}\n`)?.[1] ??
      /^(?!all|build|clean)([\w-]+):(?!=)/m.exec(textOf(makefile.data))?.[1];
    if (!run && !made)
      throw new UsageError('It is not clear what the Makefile builds. Say how to start it, as in: --run ./game');
    return {
      language: sources.some(({ path }) => languageFor(path) === 'cpp') ? 'cpp' : 'c',
      main: makefile.path,
      files: [],
      build: 'make',
      run: run ?? `./${made}`,
    };
  }
  // The entry point is the source that no other source mentions.
  const reached = (file: FileEntry): FileEntry[] => reachedFrom([file.path], sources);
  const mentioned = new Set(sources.flatMap((file) => reached(file).filter((other) => other !== file)));
  const tops = sources.filter((file) => !mentioned.has(file));
  const withMain = (tops.length > 0 ? tops : sources).filter(({ data }) => /\bmain\s*\(/.test(textOf(data)));
  const candidates = given
    ? files.filter(({ path }) => path === given)
    : run && files.length === 1
      ? files
      : tops.length === 1
        ? tops
        : withMain;
  const [main, rival] = candidates;
  if (!main || rival) {
    const names = listOf(
      (sources.length > 0 ? sources : files).slice(0, 8).map(({ path }) => path),
      'or',
    );
    throw new UsageError(
      `It is not clear which file starts the program. Name it with --main${names && ` (${names})`}${sources.length === 0 ? ', and give its command with --run' : ''}.`,
    );
  }
  const language = run ? 'command' : languageFor(main.path);
  if (!language)
    throw new UsageError(
      `stepgrade has no hook for ${main.path}. Give the command that starts it, as in: --run "ruby ${main.path}"`,
    );
  // A Java file is found in whatever package it lies.
  if (languages[language]?.layout) return { language, main: basename(main.path), files: [] };
  return {
    language,
    main: main.path,
    files: run
      ? []
      : reached(main)
          .slice(1)
          .map(({ path }) => path),
    run,
  };
}
